import * as z from 'zod';

/** No address is among them: the only one that a test uses is its own server's. */
export const TEXTS = [
  ...[
    '',
    ' ',
    'a',
    '0',
    '-1',
    '1e999',
    'null',
    '{}',
    '[]',
    '{"a":1}',
    '__proto__',
    'constructor',
    'toString',
  ],
  ...[
    '\0',
    '\n',
    '\r\n',
    '\uD800',
    '\uFEFF',
    '\u202E',
    'é',
    '你好',
    '🙂',
    '"',
    "'''",
    '\\',
    '%',
    '*',
    '(',
    '{{a}}',
  ],
];
const NUMBERS = [0, 1, -1, 2, 0.5, 255, 65_536, 2 ** 31, 2 ** 53 - 1, 1e308];
const WORDS = [0, 1, 0x7f_ff_ff_ff, 0x80_00_00_00, 0xff_ff, 0xff_ff_ff_ff];

export function mutateBytes(dice, original) {
  let bytes = Buffer.from(original);
  for (let left = 1 + dice.below(3); left > 0; left--) {
    const at = dice.below(dice.oneIn(2) ? Math.min(64, bytes.length) : bytes.length);
    const span = bytes.subarray(at, at + 1 + dice.below(16));
    const word = Buffer.from(Uint32Array.of(dice.pick(WORDS)).buffer);
    const [removed, added] = dice.pick([
      [1, Buffer.of(bytes[at] ^ (1 << dice.below(8)))],
      [4, word],
      [span.length, dice.bytes(span.length)],
      [span.length, Buffer.of()],
      [bytes.length, Buffer.of()],
      [0, Buffer.from(dice.pick(TEXTS))],
      [0, Buffer.concat(Array(dice.pick([1, 1, 50, 2000])).fill(span))],
    ]);
    bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
  }
  return bytes;
}

function anyValue(dice) {
  const deep = JSON.parse(`${'['.repeat(500)}${']'.repeat(500)}`);
  return dice.pick([
    null,
    true,
    [],
    {},
    [null],
    deep,
    dice.pick(NUMBERS),
    dice.pick(TEXTS),
    dice.pick(TEXTS),
  ]);
}

/** Replaces, removes or adds one member, at any depth. */
export function mutateValue(dice, value) {
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array || dice.oneIn(8))
    return anyValue(dice);
  const entries = Object.entries(value);
  const at = dice.below(entries.length);
  if (entries.length === 0 || dice.oneIn(8)) entries.push([dice.pick(TEXTS), anyValue(dice)]);
  else if (dice.oneIn(6)) entries.splice(at, 1);
  else entries[at][1] = mutateValue(dice, entries[at][1]);
  return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
}

/** Makes values in the shape of a schema. `known` gives, by a member's name, values that lead further in. */
export function shaper(dice, known) {
  const words = [...TEXTS, ...Object.values(known).flat()].filter((each) => typeof each === 'string');

  function text({ pattern, minLength = 0, maxLength = 70_000 }) {
    if (!pattern && dice.oneIn(10)) return dice.pick(['x', '🙂', 'a ']).repeat(maxLength).slice(0, maxLength);
    const fits = (each) =>
      each.length >= minLength && each.length <= maxLength && new RegExp(pattern ?? '', 'u').test(each);
    return dice.pick(words.filter(fits)) ?? '';
  }

  function shape(node, name) {
    const options = node.anyOf ?? node.oneOf;
    if (options) return shape(dice.pick(options), name);
    if ('const' in node) return node.const;
    if (node.enum) return dice.pick(node.enum);
    if (name in known && !dice.oneIn(4)) return dice.pick(known[name]);
    switch (node.type) {
      case 'string':
        return text(node);
      case 'boolean':
        return dice.oneIn(2);
      case 'integer':
        return dice.pick([node.minimum, node.maximum, Math.max(node.minimum, 0), Math.max(node.minimum, 1)]);
      case 'array':
        return (node.prefixItems ?? Array(dice.below(3)).fill(node.items)).map((each) => shape(each, name));
      case 'object':
        return Object.fromEntries(
          Object.entries(node.properties ?? { [dice.pick(TEXTS)]: node.additionalProperties })
            .filter(([key]) => node.required?.includes(key) || dice.oneIn(2))
            .map(([key, each]) => [key, shape(each, key)]),
        );
      default:
        return name === 'bytes' ? dice.bytes(dice.below(600)) : { [dice.pick(TEXTS)]: anyValue(dice) };
    }
  }

  return (schema) => shape(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
}
