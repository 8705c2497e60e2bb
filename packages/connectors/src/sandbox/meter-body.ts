import { MEMORY_PAGES } from './contract.ts';
import { I32, NO_RESULT, OP, readInstruction } from './instructions.ts';
import { BYTES_PER_FUEL_LOG2 } from './limits.ts';
import type { Body } from './parse.ts';
import { Reader } from './reader.ts';
import { leb128, paddedLeb128, type Writer } from './writer.ts';

/** What the counter holds once the meter has killed a guest. */
export const OUT_OF_FUEL = -1;
export const OUT_OF_MEMORY = -2;

/** Growing calls into the engine, even by nothing. */
const GROW_FUEL = 100;
/** Every call zeroes the callee's locals. */
const LOCALS_PER_FUEL = 8;

const FREE = new Set<number>([OP.block, OP.loop, OP.else, OP.end]);
const OPENS_BLOCK = new Set<number>([OP.block, OP.loop, OP.if]);
/** The instruction after one of these can be jumped to, or skipped. */
const ENDS_RUN = new Set<number>([OP.loop, OP.if, OP.else, OP.end, OP.br, OP.brIf, OP.brTable, OP.return]);
const MOVES_BYTES = new Set<number>([OP.memoryInit, OP.memoryCopy, OP.memoryFill]);
const MOVES_ENTRIES = new Set<number>([OP.tableInit, OP.tableCopy, OP.tableGrow, OP.tableFill]);

type Snippet = 'load' | 'save' | 'beforePrice' | 'afterPrice' | 'payForBytes' | 'payForEntries' | 'checkGrow';

/**
 * The code to insert. Each piece leaves the operand stack as it found it. A function counts in a local, which the
 * engine keeps in a register, and saves it to the global whenever control leaves.
 */
function snippets(counterGlobal: number, firstFreeLocal: number): Record<Snippet, number[]> {
  const counter = leb128(counterGlobal);
  const fuel = leb128(firstFreeLocal);
  const operand = leb128(firstFreeLocal + 1);
  const getFuel = [OP.localGet, ...fuel];
  const getOperand = [OP.localGet, ...operand];
  const keepOperand = [OP.localTee, ...operand];
  const killIf = (reason: number): number[] => [
    ...[OP.if, NO_RESULT, OP.i32Const, reason & 0x7f],
    ...[OP.globalSet, ...counter, OP.unreachable, OP.end],
  ];
  // A length is unsigned and may be near 2³², so compare before subtracting.
  const pay = (price: number[]): number[] => [
    ...keepOperand,
    ...[...getFuel, ...price, OP.i32LtU, ...killIf(OUT_OF_FUEL)],
    ...[...getFuel, ...price, OP.i32Sub, OP.localSet, ...fuel],
  ];
  const pagesLeft = [OP.i32Const, ...paddedLeb128(MEMORY_PAGES), OP.memorySize, 0, OP.i32Sub];
  return {
    load: [OP.globalGet, ...counter, OP.localSet, ...fuel],
    save: [...getFuel, OP.globalSet, ...counter],
    beforePrice: [...getFuel, OP.i32Const],
    afterPrice: [OP.i32Sub, OP.localTee, ...fuel, OP.i32Const, 0, OP.i32LtS, ...killIf(OUT_OF_FUEL)],
    payForBytes: pay([...getOperand, OP.i32Const, BYTES_PER_FUEL_LOG2, OP.i32ShrU]),
    payForEntries: pay(getOperand),
    checkGrow: [...keepOperand, ...getOperand, ...pagesLeft, OP.i32GtU, ...killIf(OUT_OF_MEMORY)],
  };
}

/** Writes a validated function so that it pays for each straight run of code before running it. */
export function writeMeteredBody(out: Writer, body: Body, counterGlobal: number): void {
  const insert = snippets(counterGlobal, body.locals);
  const declarations = [...body.declarations, { count: 2, type: I32 }];
  out.write(leb128(declarations.length));
  for (const { count, type } of declarations) out.write([...leb128(count), type]);
  out.write(insert.load);

  let run: { priceAt: number; price: number } | undefined;
  function charge(price: number): void {
    if (price === 0) return;
    if (!run) {
      out.write(insert.beforePrice);
      run = { priceAt: out.length, price: 0 };
      out.write(paddedLeb128(0));
      out.write(insert.afterPrice);
    }
    run.price += price;
  }
  function endRun(): void {
    if (run) out.overwrite(run.priceAt, paddedLeb128(run.price));
    run = undefined;
  }

  charge(Math.floor(body.locals / LOCALS_PER_FUEL));
  const reader = new Reader(body.code);
  let depth = 0;
  while (!reader.done) {
    const start = reader.position;
    const { opcode, labels } = readInstruction(reader);
    const calls = opcode === OP.call || opcode === OP.callIndirect;
    // A branch to the outermost label is a return.
    const returns = opcode === OP.return || (opcode === OP.end && depth === 0) || labels?.includes(depth);

    charge(FREE.has(opcode) ? 0 : opcode === OP.memoryGrow || opcode === OP.tableGrow ? GROW_FUEL : 1);
    if (calls || returns) out.write(insert.save);
    else if (MOVES_BYTES.has(opcode)) out.write(insert.payForBytes);
    else if (MOVES_ENTRIES.has(opcode)) out.write(insert.payForEntries);
    else if (opcode === OP.memoryGrow) out.write(insert.checkGrow);
    out.write(body.code.subarray(start, reader.position));
    if (calls) out.write(insert.load);

    if (OPENS_BLOCK.has(opcode)) depth++;
    else if (opcode === OP.end) depth--;
    if (ENDS_RUN.has(opcode)) endRun();
  }
}
