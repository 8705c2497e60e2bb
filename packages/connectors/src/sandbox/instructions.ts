// The allow-list: WebAssembly 2.0 without SIMD. What is not decoded here cannot run.
import { badModule } from './failures.ts';
import type { Reader } from './reader.ts';

export const I32 = 0x7f;
export const NO_RESULT = 0x40;
const NUMBER_TYPES = [I32, 0x7e, 0x7d, 0x7c];
const REFERENCE_TYPES = [0x70, 0x6f];
const V128 = 0x7b;
const EXNREF = 0x69;

/** Those behind the 0xfc prefix are written 0xfcNN. */
export const OP = {
  unreachable: 0x00,
  nop: 0x01,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  memorySize: 0x3f,
  memoryGrow: 0x40,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  i32LtS: 0x48,
  i32LtU: 0x49,
  i32GtU: 0x4b,
  i32Sub: 0x6b,
  i32ShrU: 0x76,
  refNull: 0xd0,
  refFunc: 0xd2,
  memoryInit: 0xfc08,
  memoryCopy: 0xfc0a,
  memoryFill: 0xfc0b,
  tableInit: 0xfc0c,
  tableCopy: 0xfc0e,
  tableGrow: 0xfc0f,
  tableFill: 0xfc11,
} as const;

export interface Instruction {
  readonly opcode: number;
  /** Operands left minus operands taken, not counting those that a signature describes. */
  readonly stackChange: number;
  /** The first immediate, where that is an index. */
  readonly index?: number;
  readonly labels?: readonly number[];
  /** Of a block whose type is not an index. */
  readonly results?: number;
}

type Immediates = Pick<Instruction, 'index' | 'labels' | 'results'>;
type ReadImmediates = (reader: Reader) => Immediates;

export function readValueType(reader: Reader): number {
  const type = reader.byte();
  if (NUMBER_TYPES.includes(type) || REFERENCE_TYPES.includes(type)) return type;
  throw badModule(`uses ${type === V128 ? 'SIMD' : type === EXNREF ? 'exceptions' : 'GC or unknown types'}`);
}

const none: ReadImmediates = () => ({});
const index: ReadImmediates = (reader) => ({ index: reader.u32() });
const twoIndices: ReadImmediates = (reader) => {
  const first = index(reader);
  reader.u32();
  return first;
};
const label: ReadImmediates = (reader) => ({ labels: [reader.u32()] });
const labelTable: ReadImmediates = (reader) => ({
  labels: [...reader.list('cases in a switch', 65_520, () => reader.u32()), reader.u32()],
});
const blockType: ReadImmediates = (reader) => {
  const first = reader.peek();
  if (first < NO_RESULT || first >= 0x80) return index(reader);
  if (first === NO_RESULT) reader.byte();
  else readValueType(reader);
  return { results: first === NO_RESULT ? 0 : 1 };
};

function skip(read: (reader: Reader) => unknown): ReadImmediates {
  return (reader) => {
    read(reader);
    return {};
  };
}

const address = skip((reader) => {
  // This bit of the alignment announces a further immediate, which would put us out of step with the engine.
  if (reader.u32() >= 0x40) throw badModule('uses several memories');
  reader.u32();
});
const selectType = skip((reader) => reader.list('type in a select', 1, () => readValueType(reader)));

const RANGES: readonly [first: number, last: number, stackChange: number, read: ReadImmediates][] = [
  [OP.unreachable, OP.nop, 0, none],
  [OP.block, OP.loop, 0, blockType],
  [OP.if, OP.if, -1, blockType],
  [OP.else, OP.else, 0, none],
  [OP.end, OP.end, 0, none],
  [OP.br, OP.br, 0, label],
  [OP.brIf, OP.brIf, -1, label],
  [OP.brTable, OP.brTable, -1, labelTable],
  [OP.return, OP.return, 0, none],
  [OP.call, OP.call, 0, index],
  [OP.callIndirect, OP.callIndirect, -1, twoIndices],
  [0x1a, 0x1a, -1, none], // drop
  [0x1b, 0x1b, -2, none], // select
  [0x1c, 0x1c, -2, selectType],
  [OP.localGet, OP.localGet, 1, index],
  [OP.localSet, OP.localSet, -1, index],
  [OP.localTee, OP.localTee, 0, index],
  [OP.globalGet, OP.globalGet, 1, index],
  [OP.globalSet, OP.globalSet, -1, index],
  [0x25, 0x25, 0, index], // table.get
  [0x26, 0x26, -2, index], // table.set
  [0x28, 0x35, 0, address], // loads
  [0x36, 0x3e, -2, address], // stores
  [OP.memorySize, OP.memorySize, 1, index],
  [OP.memoryGrow, OP.memoryGrow, 0, index],
  [OP.i32Const, OP.i32Const, 1, skip((reader) => reader.skipSigned(32))],
  [OP.i64Const, OP.i64Const, 1, skip((reader) => reader.skipSigned(64))],
  [OP.f32Const, OP.f32Const, 1, skip((reader) => reader.take(4))],
  [OP.f64Const, OP.f64Const, 1, skip((reader) => reader.take(8))],
  [0x45, 0x45, 0, none], // i32.eqz
  [0x46, 0x4f, -1, none], // i32 comparisons
  [0x50, 0x50, 0, none], // i64.eqz
  [0x51, 0x66, -1, none], // other comparisons
  [0x67, 0x69, 0, none], // i32, unary then binary
  [0x6a, 0x78, -1, none],
  [0x79, 0x7b, 0, none], // i64
  [0x7c, 0x8a, -1, none],
  [0x8b, 0x91, 0, none], // f32
  [0x92, 0x98, -1, none],
  [0x99, 0x9f, 0, none], // f64
  [0xa0, 0xa6, -1, none],
  [0xa7, 0xc4, 0, none], // conversions and sign extension
  [OP.refNull, OP.refNull, 1, skip(readValueType)],
  [0xd1, 0xd1, 0, none], // ref.is_null
  [OP.refFunc, OP.refFunc, 1, index],
  [0xfc00, 0xfc07, 0, none], // saturating conversions
  [OP.memoryInit, OP.memoryInit, -3, twoIndices],
  [0xfc09, 0xfc09, 0, index], // data.drop
  [OP.memoryCopy, OP.memoryCopy, -3, twoIndices],
  [OP.memoryFill, OP.memoryFill, -3, index],
  [OP.tableInit, OP.tableInit, -3, twoIndices],
  [0xfc0d, 0xfc0d, 0, index], // elem.drop
  [OP.tableCopy, OP.tableCopy, -3, twoIndices],
  [OP.tableGrow, OP.tableGrow, -1, index],
  [0xfc10, 0xfc10, 1, index], // table.size
  [OP.tableFill, OP.tableFill, -3, index],
];

const ALLOWED = new Map(
  RANGES.flatMap(([first, last, stackChange, read]) =>
    Array.from({ length: last - first + 1 }, (_, offset) => [first + offset, { stackChange, read }] as const),
  ),
);

const REFUSED_FEATURES: Record<string, readonly number[]> = {
  exceptions: [0x06, 0x07, 0x08, 0x09, 0x0a, 0x18, 0x19, 0x1f],
  'tail calls': [0x12, 0x13],
  GC: [0x14, 0x15, 0xd3, 0xd4, 0xd5, 0xd6, 0xfb],
  SIMD: [0xfd],
  threads: [0xfe],
};

export function readInstruction(reader: Reader): Instruction {
  const first = reader.byte();
  const opcode = first === 0xfc ? 0xfc00 + reader.u32() : first;
  const allowed = ALLOWED.get(opcode);
  if (allowed) return { opcode, stackChange: allowed.stackChange, ...allowed.read(reader) };
  const feature = Object.entries(REFUSED_FEATURES).find(([, opcodes]) => opcodes.includes(opcode))?.[0];
  throw badModule(`uses ${feature ?? `the unknown instruction 0x${opcode.toString(16)}`}`);
}
