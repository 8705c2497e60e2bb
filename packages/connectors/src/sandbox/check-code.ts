import { badModule } from './failures.ts';
import { OP, readInstruction } from './instructions.ts';
import { MAX_FUNCTION_COMPLEXITY, MAX_MODULE_COMPLEXITY, MAX_OPERANDS } from './limits.ts';
import { signatureAt, type Body, type ParsedModule } from './parse.ts';
import { Reader } from './reader.ts';

/** What a branch costs the compiler when nothing is live, counted in values. */
const BRANCH_OVERHEAD = 32;

interface Block {
  /** The height of the operand stack beneath it. */
  readonly floor: number;
  readonly parameters: number;
  readonly results: number;
}

/** Refuses unknown instructions, and code that is small to store but huge to validate or compile. */
export function checkCode(parsed: ParsedModule): void {
  let total = 0;
  for (const body of parsed.bodies) {
    const complexity = complexityOf(body, parsed);
    total += complexity;
    if (complexity > MAX_FUNCTION_COMPLEXITY || total > MAX_MODULE_COMPLEXITY)
      throw badModule('is too complex to compile safely');
  }
}

function complexityOf(body: Body, { types, functions }: ParsedModule): number {
  const reader = new Reader(body.code);
  const blocks: Block[] = [{ floor: 0, parameters: 0, results: body.signature.results.length }];
  let height = 0;
  let complexity = body.locals;
  for (let block = blocks.at(-1); block; block = blocks.at(-1)) {
    const { opcode, stackChange, index, labels, results } = readInstruction(reader);
    let branches = labels?.length ?? 0;
    height += stackChange;
    switch (opcode) {
      case OP.block:
      case OP.loop:
      case OP.if: {
        const type = results === undefined ? signatureAt(types, index) : undefined;
        const parameters = type?.parameters.length ?? 0;
        const floor = Math.max(height - parameters, block.floor);
        blocks.push({ floor, parameters, results: type?.results.length ?? results ?? 0 });
        height = floor + parameters;
        branches = 1;
        break;
      }
      case OP.else:
        height = block.floor + block.parameters;
        break;
      case OP.end:
        height = block.floor + block.results;
        blocks.pop();
        break;
      case OP.call:
      case OP.callIndirect: {
        const callee = signatureAt(opcode === OP.call ? functions : types, index);
        height = Math.max(height - callee.parameters.length, block.floor) + callee.results.length;
        break;
      }
      case OP.unreachable:
      case OP.return:
      case OP.br:
      case OP.brTable:
        height = block.floor;
        branches ||= 1;
        break;
      default:
        // Dead code may take operands that are not there.
        height = Math.max(height, block.floor);
        // The meter puts a branch before each of these.
        if (opcode === OP.memoryGrow || opcode >= OP.memoryInit) branches = 1;
    }
    if (height > MAX_OPERANDS) throw badModule(`stacks more than ${MAX_OPERANDS} operands`);
    complexity += branches * (BRANCH_OVERHEAD + body.locals + height);
  }
  if (!reader.done) throw badModule('has stray bytes in a function');
  return complexity;
}
