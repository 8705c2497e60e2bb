import { MEMORY_PAGES } from './contract.ts';
import { badModule } from './failures.ts';
import { OP, readInstruction, readValueType } from './instructions.ts';
import * as limits from './limits.ts';
import { Reader } from './reader.ts';

export const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
export const SECTION = {
  custom: 0,
  type: 1,
  import: 2,
  function: 3,
  table: 4,
  memory: 5,
  global: 6,
  export: 7,
  start: 8,
  element: 9,
  code: 10,
  data: 11,
  dataCount: 12,
  tag: 13,
} as const;
export const KIND = { function: 0, global: 3 } as const;
const FUNCTION_TYPE = 0x60;
const CONSTANT_OPCODES: readonly number[] = [
  OP.i32Const,
  OP.i64Const,
  OP.f32Const,
  OP.f64Const,
  OP.refNull,
  OP.refFunc,
];

export interface Signature {
  readonly parameters: readonly number[];
  readonly results: readonly number[];
}

/** The maximum is already clamped. */
export interface Size {
  readonly initial: number;
  readonly maximum: number;
}

export interface Body {
  readonly signature: Signature;
  readonly declarations: readonly { count: number; type: number }[];
  /** Parameters included. */
  readonly locals: number;
  readonly code: Uint8Array;
}

export interface ParsedModule {
  readonly sections: Map<number, Uint8Array>;
  types: Signature[];
  imports: { module: string; name: string }[];
  /** Imported functions first. */
  readonly functions: Signature[];
  tables: { type: number; size: Size }[];
  memory?: Size;
  globalCount: number;
  exports: { name: string; kind: number; index: number }[];
  start?: number;
  bodies: Body[];
}

export function signatureAt(signatures: readonly Signature[], index = -1): Signature {
  const signature = signatures[index];
  if (!signature) throw badModule('names a function or type that it lacks');
  return signature;
}

/** Refuses every declaration that is not on the allow-list. It leaves types and order to the engine's validator. */
export function parseModule(wasm: Uint8Array): ParsedModule {
  if (HEADER.some((byte, at) => wasm[at] !== byte)) throw badModule('is not WebAssembly');
  const reader = new Reader(wasm.subarray(HEADER.length));
  const parsed: ParsedModule = {
    sections: new Map(),
    types: [],
    imports: [],
    functions: [],
    tables: [],
    globalCount: 0,
    exports: [],
    bodies: [],
  };
  while (!reader.done) {
    const id = reader.byte();
    const content = new Reader(reader.sized());
    if (id === SECTION.custom) continue;
    if (parsed.sections.has(id)) throw badModule('repeats a section');
    parsed.sections.set(id, content.bytes);
    readSection(id, content, parsed);
    if (!content.done) throw badModule('has stray bytes in a section');
  }
  return parsed;
}

function readSection(id: number, reader: Reader, parsed: ParsedModule): void {
  const declareFunction = (): number => parsed.functions.push(signatureAt(parsed.types, reader.u32()));
  switch (id) {
    case SECTION.type:
      parsed.types = reader.list('types', limits.MAX_TYPES, () => readSignature(reader));
      break;
    case SECTION.import:
      parsed.imports = reader.list('imports', limits.MAX_IMPORTS, () => {
        const imported = { module: reader.name(), name: reader.name() };
        if (reader.byte() !== KIND.function) throw badModule('imports something other than a function');
        declareFunction();
        return imported;
      });
      break;
    case SECTION.function:
      reader.list('functions', limits.MAX_FUNCTIONS, declareFunction);
      break;
    case SECTION.table:
      parsed.tables = reader.list('tables', limits.MAX_TABLES, () => ({
        type: readValueType(reader),
        size: readSize(reader, 'table', limits.MAX_TABLE_ENTRIES, 'entries'),
      }));
      break;
    case SECTION.memory:
      [parsed.memory] = reader.list('memory', 1, () => readSize(reader, 'memory', MEMORY_PAGES, 'pages'));
      break;
    case SECTION.global:
      parsed.globalCount = reader.list('globals', limits.MAX_GLOBALS, () => checkGlobal(reader)).length;
      break;
    case SECTION.export:
      parsed.exports = reader.list('exports', limits.MAX_EXPORTS, () => ({
        name: reader.name(),
        kind: reader.byte(),
        index: reader.u32(),
      }));
      break;
    case SECTION.start:
      parsed.start = reader.u32();
      break;
    case SECTION.element:
      reader.list('element segments', limits.MAX_SEGMENTS, () => checkElements(reader));
      break;
    case SECTION.code: {
      let next = parsed.imports.length;
      parsed.bodies = reader.list('functions', limits.MAX_FUNCTIONS, () =>
        readBody(new Reader(reader.sized()), signatureAt(parsed.functions, next++)),
      );
      break;
    }
    case SECTION.data:
      reader.list('data segments', limits.MAX_SEGMENTS, () => checkData(reader));
      break;
    case SECTION.dataCount:
      reader.u32();
      break;
    default:
      throw badModule(id === SECTION.tag ? 'uses exceptions' : 'has an unknown section');
  }
}

function readSignature(reader: Reader): Signature {
  if (reader.byte() !== FUNCTION_TYPE) throw badModule('uses GC or unknown types');
  return {
    parameters: reader.list('parameters in a type', limits.MAX_PARAMETERS, () => readValueType(reader)),
    results: reader.list('results in a type', limits.MAX_RESULTS, () => readValueType(reader)),
  };
}

function readSize(reader: Reader, what: string, most: number, unit: string): Size {
  const flags = reader.byte();
  if (flags > 1)
    throw badModule(`uses a ${flags & 2 ? 'shared' : flags & 4 ? '64-bit' : 'nonstandard'} ${what}`);
  const initial = reader.u32();
  if (initial > most) throw badModule(`starts with a ${what} of more than ${most} ${unit}`);
  return { initial, maximum: flags === 1 ? Math.min(reader.u32(), most) : most };
}

/** Initialisers run before the meter does, so each is one constant. */
function checkConstant(reader: Reader): void {
  if (!CONSTANT_OPCODES.includes(readInstruction(reader).opcode) || reader.byte() !== OP.end)
    throw badModule('computes an initial value');
}

function checkGlobal(reader: Reader): void {
  readValueType(reader);
  if (reader.byte() > 1) throw badModule('uses a shared global');
  checkConstant(reader);
}

function checkElements(reader: Reader): void {
  const flags = reader.u32();
  if (flags > 7) throw badModule('has an unknown kind of segment');
  const mode = flags & 3;
  const holdsExpressions = flags >= 4;
  if (mode === 2) reader.u32();
  if (mode === 0 || mode === 2) checkConstant(reader);
  if (mode !== 0 && holdsExpressions) readValueType(reader);
  else if (mode !== 0) reader.byte();
  reader.list('entries in a segment', limits.MAX_TABLE_ENTRIES, () => {
    if (holdsExpressions) checkConstant(reader);
    else reader.u32();
  });
}

function checkData(reader: Reader): void {
  const mode = reader.u32();
  if (mode > 2) throw badModule('has an unknown kind of segment');
  if (mode === 2) reader.u32();
  if (mode !== 1) checkConstant(reader);
  reader.sized();
}

function readBody(reader: Reader, signature: Signature): Body {
  if (reader.bytes.length > limits.MAX_FUNCTION_BYTES)
    throw badModule(`has a function of more than ${limits.MAX_FUNCTION_BYTES} bytes`);
  const declarations = reader.list('locals in a function', limits.MAX_LOCALS, () => ({
    count: reader.u32(),
    type: readValueType(reader),
  }));
  const locals = declarations.reduce((sum, { count }) => sum + count, signature.parameters.length);
  if (locals > limits.MAX_LOCALS) throw badModule(`has more than ${limits.MAX_LOCALS} locals in a function`);
  return { signature, declarations, locals, code: reader.bytes.subarray(reader.position) };
}
