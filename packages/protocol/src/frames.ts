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

/** Throws if it is malformed. What it returns is unchecked. */
export function decodeFrame(frame: string | Uint8Array): unknown {
  if (typeof frame === 'string') return JSON.parse(frame);
  const end = LENGTH_BYTES + new DataView(frame.buffer, frame.byteOffset, frame.length).getUint32(0);
  const message = JSON.parse(new TextDecoder().decode(frame.subarray(LENGTH_BYTES, end))) as Message;
  const name = 'input' in message ? 'input' : 'result';
  return { ...message, [name]: { ...message[name], bytes: frame.subarray(end) } };
}
