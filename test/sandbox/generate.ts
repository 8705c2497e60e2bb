import { wat, type Wasm } from './guests.ts';

/** Gives a whole number below its argument. */
export type Random = (below: number) => number;

export function seeded(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random(items.length)] as Item;
}

const FUNCTIONS = 4;
const OPERATORS = ['add', 'sub', 'mul', 'xor', 'rotl', 'shr_u', 'lt_s', 'or'];

/**
 * A valid module that ends, and exports `work`. With `counting`, the same seed gives a twin that adds up in `count`
 * what its instructions ought to cost, one at a time: an oracle that shares nothing with the meter.
 */
export function generate(seed: number, counting = false): Wasm {
  const random = seeded(seed);
  const add = (price: string): string =>
    counting ? `global.get $count ${price} i32.add global.set $count` : '';
  const ops = (...names: string[]): string => names.map((name) => `${add('i32.const 1')} ${name}`).join(' ');
  const small = (): string => ops(`i32.const ${random(200)}`);

  function value(self: number, depth: number): string {
    const inner = (): string => value(self, depth - 1);
    const leaves = [small, () => ops(`local.get ${random(2)}`), () => ops('global.get $state')];
    if (depth <= 0) return pick(random, leaves)();
    const callee = self + 1 + random(FUNCTIONS - self - 1);
    return pick(random, [
      ...leaves,
      () => `${inner()} ${inner()} ${ops(`i32.${pick(random, OPERATORS)}`)}`,
      () => `${inner()} ${inner()} ${inner()} ${ops('select')}`,
      () => `${small()} ${ops('i32.load')}`,
      () => `${inner()} ${ops('f64.convert_i32_s', 'f64.const 1.5', 'f64.mul', 'i32.trunc_sat_f64_s')}`,
      () =>
        `${inner()} ${ops('i64.extend_i32_u', 'i64.const -81985529216486895', 'i64.mul', 'i32.wrap_i64')}`,
      () => `${inner()} ${ops('if (result i32)')} ${inner()} else ${inner()} end`,
      () => `${inner()} block (param i32) (result i32 i32) ${inner()} end ${ops('i32.add')}`,
      () => (callee < FUNCTIONS ? `${inner()} ${ops(`call ${callee}`)}` : small()),
      () =>
        callee < FUNCTIONS ? `${inner()} ${ops(`i32.const ${callee}`, 'call_indirect (type 0)')}` : small(),
    ])();
  }

  /** `nesting` is also the label of the function itself. */
  function statements(self: number, nesting: number): string {
    const operand = (): string => value(self, 2);
    const rarely = (): string => `${operand()} ${ops('i32.const 7', 'i32.and', 'i32.const 5', 'i32.eq')}`;
    const inner = (deeper = 1): string => statements(self, nesting + deeper);
    const bulk = (name: string): string => {
      const length = random(100);
      return `${small()} ${small()} ${ops(`i32.const ${length}`)} ${add(`i32.const ${length >> 4}`)} ${ops(name)}`;
    };
    const turns = 2 + nesting;
    const simple = [
      () => `${operand()} ${ops(`local.set ${random(2)}`)}`,
      () => `${operand()} ${ops('global.set $state')}`,
      () => `${small()} ${operand()} ${ops('i32.store')}`,
      () => bulk(pick(random, ['memory.fill', 'memory.copy'])),
      () => `${operand()} ${rarely()} ${ops(`br_if ${nesting}`, 'drop')}`,
      () => `${rarely()} ${ops('if')} ${operand()} ${ops(pick(random, ['return', `br ${nesting + 1}`]))} end`,
      () =>
        `block (result i32) ${operand()} ${rarely()} ${ops(`br_table 0 ${nesting + 1}`)} end ${ops('drop')}`,
    ];
    const nested = [
      () => `${operand()} ${ops('if')} ${inner()} else ${inner()} end`,
      () => `block ${operand()} ${ops('br_if 0')} ${inner()} end`,
      () => `block block ${operand()} ${ops('br_table 0 1 0', 'nop')} end ${inner()} end`,
      () => `${ops(`i32.const ${1 + random(3)}`, `local.set ${turns}`)} loop ${inner()}
        ${ops(`local.get ${turns}`, 'i32.const 1', 'i32.sub', `local.tee ${turns}`, 'br_if 0')} end`,
    ];
    const choices = nesting < 2 ? [...simple, ...nested, ...nested] : simple;
    return Array.from({ length: 1 + random(3) }, () => pick(random, choices)()).join(' ');
  }

  const functions = Array.from(
    { length: FUNCTIONS },
    (_, self) => `(func (type 0) (local i32 i32 i32) ${statements(self, 0)} ${value(self, 3)})`,
  );
  return wat(`(type (func (param i32) (result i32)))
    (table ${FUNCTIONS} funcref) (elem (i32.const 0) 0 1 2 3)
    (memory (export "memory") 1) (data (i32.const 16) "seeded")
    (global $state (export "state") (mut i32) (i32.const 1))
    (global $count (export "count") (mut i32) (i32.const 0))
    ${functions.join('\n')} (export "work" (func 0))`);
}

export function mutate(wasm: Wasm, random: Random): Wasm {
  const bytes = [...wasm];
  for (let edits = 1 + random(2); edits > 0; edits--) {
    const at = 8 + random(bytes.length - 8);
    const byte = bytes[at] ?? 0;
    pick(random, [
      () => bytes.splice(at, 1, random(256)),
      () => bytes.splice(at, 1, byte ^ (1 << random(8))),
      () => bytes.splice(at, 1, byte + 1),
      () => bytes.splice(at, 1, byte - 1),
      () => bytes.splice(at, 1, pick(random, bytes)),
      () => bytes.splice(at, random(3), ...Array.from({ length: random(3) }, () => random(256))),
    ])();
  }
  return Uint8Array.from(bytes);
}
