const LENGTH_BYTES = 4;
const BODIES = ['input', 'result'] as const;

type Message = Partial<Record<(typeof BODIES)[number], { bytes?: unknown }>>;

/** JSON text. If the input or result has `bytes`, then binary: the JSON's length, the JSON, and those bytes. */
export function encodeFrame(message: object): string | Uint8Array<ArrayBuffer> {
  const name = BODIES.find((each) => (message as Message)[each]?.bytes instanceof Uint8Array);
  if (!name) return JSON.stringify(message);
  const { bytes, ...rest } = (message as Message)[name] as { bytes: Uint8Array };
  const json = new TextEncoder().encode(JSON.stringify({ ...message, [name]: rest }));
  const frame = new Uint8Array(LENGTH_BYTES + json.length + bytes.length);
  new DataView(frame.buffer).setUint32(0, json.length);
  frame.set(json, LENGTH_BYTES);
  frame.set(bytes, LENGTH_BYTES + json.length);
  return frame;
}

/** Counts first, because a value of three bytes can take sixty once it is parsed. */
function parseWithin(maxValues: number, json: string): unknown {
  if (json.length <= maxValues) return JSON.parse(json);
  let values = 0;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (character === '\\') at++;
    else if (!isInString && (character === ',' || character === '[' || character === '{')) values++;
  }
  if (values > maxValues) throw new RangeError('The frame has too many values.');
  return JSON.parse(json);
}

/** Throws if it is malformed, or has more than `maxValues` JSON values. What it returns is unchecked. */
export function decodeFrame(frame: string | Uint8Array, maxValues = Infinity): unknown {
  if (typeof frame === 'string') return parseWithin(maxValues, frame);
  const end = LENGTH_BYTES + new DataView(frame.buffer, frame.byteOffset, frame.length).getUint32(0);
  const message = parseWithin(
    maxValues,
    new TextDecoder().decode(frame.subarray(LENGTH_BYTES, end)),
  ) as Message;
  const name = 'input' in message ? 'input' : 'result';
  return { ...message, [name]: { ...message[name], bytes: frame.subarray(end) } };
}
