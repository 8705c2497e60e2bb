import { checkCode } from './check-code.ts';
import { FUEL } from './contract.ts';
import { badModule, checkModuleSize } from './failures.ts';
import { I32, OP } from './instructions.ts';
import { writeMeteredBody } from './meter-body.ts';
import { HEADER, KIND, parseModule, SECTION, signatureAt, type ParsedModule, type Size } from './parse.ts';
import { Reader } from './reader.ts';
import { leb128, paddedLeb128, Writer } from './writer.ts';

const RESERVED_PREFIX = 'sayso:';
export const FUEL_EXPORT = `${RESERVED_PREFIX}fuel`;
export const START_EXPORT = `${RESERVED_PREFIX}start`;
/** How toolchains export their constructors. The first calls the second. */
const CONSTRUCTORS = ['_initialize', '__wasm_call_ctors'];
const MUTABLE = 1;
const HAS_MAXIMUM = 1;

export interface MeteredModule {
  readonly wasm: Uint8Array<ArrayBuffer>;
  readonly imports: ParsedModule['imports'];
  /** The exported functions that take nothing and return an i32. */
  readonly actions: readonly string[];
  /** The exported functions to call, in order, before an action. */
  readonly initialisers: readonly string[];
}

/** Rewrites a module to count its own fuel and stay within its memory, or throws `bad_module`. */
export function meter(wasm: Uint8Array): MeteredModule {
  checkModuleSize(wasm);
  const parsed = parseModule(wasm);
  checkCode(parsed);
  if (parsed.exports.some(({ name }) => name.startsWith(RESERVED_PREFIX)))
    throw badModule(`exports a name that begins with "${RESERVED_PREFIX}"`);
  // SECURITY: the counters take the first unused indices. Only an invalid module can name those, and rewriting
  // would make it valid.
  if (!WebAssembly.validate(wasm as Uint8Array<ArrayBuffer>)) throw badModule('is not valid WebAssembly');

  const procedures = exportedFunctions(parsed, []);
  return {
    wasm: rewrite(parsed),
    imports: parsed.imports,
    actions: exportedFunctions(parsed, [I32]),
    initialisers: [
      ...(parsed.start === undefined ? [] : [START_EXPORT]),
      ...CONSTRUCTORS.filter((name) => procedures.includes(name)).slice(0, 1),
    ],
  };
}

function exportedFunctions(parsed: ParsedModule, returning: readonly number[]): string[] {
  return parsed.exports
    .filter(({ kind, index }) => {
      if (kind !== KIND.function) return false;
      const { parameters, results } = signatureAt(parsed.functions, index);
      return parameters.length === 0 && results.join() === returning.join();
    })
    .map(({ name }) => name);
}

function rewrite(parsed: ParsedModule): Uint8Array<ArrayBuffer> {
  const { sections, tables, memory, globalCount: counter, start, bodies } = parsed;
  const out = new Writer();
  function section(id: number, writeContent: () => void): void {
    out.write([id]);
    out.sized(writeContent);
  }
  function copy(id: number): void {
    const content = sections.get(id);
    if (content) section(id, () => out.write(content));
  }
  function list(id: number, items: number[][], existing: Uint8Array = Uint8Array.of(0)): void {
    const reader = new Reader(existing);
    section(id, () => {
      out.write(leb128(reader.u32() + items.length));
      out.write(existing.subarray(reader.position));
      out.write(items.flat());
    });
  }

  const clampedTables = tables.map(({ type, size }) => [type, ...encodeSize(size)]);
  const counterGlobal = [I32, MUTABLE, OP.i32Const, ...paddedLeb128(FUEL), OP.end];
  const exports = [encodeExport(FUEL_EXPORT, KIND.global, counter)];
  // As an export, the start function runs once the host can read the counter and say why it was killed.
  if (start !== undefined) exports.push(encodeExport(START_EXPORT, KIND.function, start));

  out.write(HEADER);
  [SECTION.type, SECTION.import, SECTION.function].forEach(copy);
  list(SECTION.table, clampedTables);
  list(SECTION.memory, memory ? [encodeSize(memory)] : []);
  list(SECTION.global, [counterGlobal], sections.get(SECTION.global));
  list(SECTION.export, exports, sections.get(SECTION.export));
  [SECTION.element, SECTION.dataCount].forEach(copy);
  section(SECTION.code, () => {
    out.write(leb128(bodies.length));
    for (const body of bodies) out.sized(() => writeMeteredBody(out, body, counter));
  });
  copy(SECTION.data);
  return out.finish();
}

function encodeSize({ initial, maximum }: Size): number[] {
  return [HAS_MAXIMUM, ...leb128(initial), ...leb128(maximum)];
}

function encodeExport(name: string, kind: number, index: number): number[] {
  const bytes = new TextEncoder().encode(name);
  return [...leb128(bytes.length), ...bytes, kind, ...leb128(index)];
}
