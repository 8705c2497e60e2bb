// Agents carry on when a hook fails, so every way out of here but an approval or a local read is a denial.
import { writeSync } from 'node:fs';
import { SaysoError, type ErrorCode } from '@sayso/protocol/errors';
import { askHost } from '../adapters/local-client.ts';
import { dataFolder } from '../adapters/paths.ts';
import { readArguments, UNAVAILABLE, type HookArguments } from './arguments.ts';
import { AGENTS, DIALECTS, type Dialect } from './dialects.ts';
import { isLocalRead, parseToolCall, readInput } from './tool-call.ts';

const USAGE = 'Usage: sayso hook claude|codex|gemini [--deadline 1..590] [--data FOLDER]';
const NO_DECISION = '';
const TOO_LARGE = 'This call is too large to review. Split it into smaller ones.';

const REASONS: Partial<Record<ErrorCode, string>> = {
  denied: 'Not approved.',
  not_permitted: 'Not approved.',
  timed_out: 'Not approved in time.',
  bad_request: 'This call could not be read, so it was blocked.',
  bad_config: 'The approval hook has wrong arguments, so this call was blocked.',
  too_large: TOO_LARGE,
  too_long_to_show: TOO_LARGE,
};

/** Exiting closes the socket, which withdraws a card that is still waiting. */
function finish(output: string): never {
  try {
    if (output) writeSync(1, `${output}\n`);
  } catch {
    console.error(UNAVAILABLE);
    process.exit(2);
  }
  process.exit(0);
}

async function decide(dialect: Dialect, { data, isValid }: HookArguments): Promise<string> {
  const input = await readInput(process.stdin);
  if (!isValid) throw new SaysoError('bad_config');
  const toolCall = parseToolCall(input, dialect);
  if (isLocalRead(toolCall, dialect)) return NO_DECISION;
  for await (const { state } of askHost(dataFolder(data), { ask: 'tool', name: dialect.name, toolCall }))
    if (state === 'approved') return dialect.approval;
  throw new SaysoError('unreachable');
}

export async function answerHook(args: readonly string[]): Promise<never> {
  const given = readArguments(args);
  const agent = AGENTS.find((each) => each === given.words[1]);
  if (!agent || (!given.isValid && process.stdin.isTTY)) {
    console.error(USAGE);
    process.exit(2);
  }
  const dialect = DIALECTS[agent];
  const deny = (error: unknown): never =>
    finish(dialect.denial((error instanceof SaysoError ? REASONS[error.code] : undefined) ?? UNAVAILABLE));
  for (const event of ['uncaughtException', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.on(event, deny);
  setTimeout(deny, given.deadlineSeconds * 1000, new SaysoError('timed_out'));
  return decide(dialect, given).then(finish, deny);
}
