import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { redeem, type Grant } from '@sayso/policy';
import { canonicalJson } from '@sayso/policy/challenge';
import { SaysoError, type ShellExec } from '@sayso/protocol';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { environmentWith } from './environment.ts';
import { factsOf } from './facts.ts';
import { killTree } from './process-tree.ts';

/** Resolves when more can be sent, so a slow reader slows the command and fills no memory. */
export type OutputSink = (stream: 'stdout' | 'stderr', bytes: Buffer) => Promise<void>;

async function refuseIfChanged(action: ShellExec, signal: AbortSignal): Promise<void> {
  const now = await factsOf(action, signal).catch(() => undefined);
  signal.throwIfAborted();
  if (!now || canonicalJson({ ...action, ...now }) !== canonicalJson(action)) {
    throw new SaysoError(
      'changed',
      'The program, its folder or a file that it names changed after it was shown. It was not run.',
    );
  }
}

/** The only place where an approved command starts. Resolves with its exit code. */
export async function runCommand(grant: Grant<ShellExec>, output: OutputSink): Promise<number> {
  const { action, signal } = redeem(grant, 'shell');
  await refuseIfChanged(action, signal);

  const ended = new AbortController();
  signal.addEventListener('abort', () => ended.abort(signal.reason), { signal: ended.signal });
  const timer = setTimeout(() => {
    ended.abort(
      new SaysoError('over_time', `The command was stopped at its limit of ${action.maxSeconds} s.`),
    );
  }, action.maxSeconds * 1000);
  try {
    signal.throwIfAborted();
    return await supervise(action, output, ended);
  } catch (error) {
    const code = systemCodeOf(error);
    throw code ? new SaysoError('cannot_start', `The system could not start the command (${code}).`) : error;
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}

async function supervise(action: ShellExec, output: OutputSink, ended: AbortController): Promise<number> {
  const [argv0, ...args] = action.argv;
  const child = spawn(action.executable.path, args, {
    argv0,
    cwd: action.folder,
    env: environmentWith(action.env),
    // Input could not be shown on the card. A session of its own also keeps it from the host's terminal.
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const closed = once(child, 'close') as Promise<[number | null, NodeJS.Signals]>;
  const stopped = new Promise<never>((_resolve, reject) => {
    ended.signal.addEventListener('abort', () => {
      // Also after a normal end, so that nothing outlives its approval in the background.
      if (child.pid !== undefined) killTree(child.pid, child.exitCode !== null || child.signalCode !== null);
      child.stdout.destroy();
      child.stderr.destroy();
      reject(ended.signal.reason as SaysoError);
    });
  });

  let room = action.maxOutputMiB * 1024 * 1024;
  const relay = async (stream: 'stdout' | 'stderr'): Promise<void> => {
    for await (const bytes of child[stream] as AsyncIterable<Buffer>) {
      if ((room -= bytes.length) < 0) {
        throw new SaysoError(
          'over_output',
          `The command was stopped at its limit of ${action.maxOutputMiB} MiB of output.`,
        );
      }
      await output(stream, bytes);
    }
  };
  const [[code, killedBy]] = await Promise.race([
    stopped,
    Promise.all([closed, relay('stdout'), relay('stderr')]),
  ]);
  return code ?? 128 + constants.signals[killedBy];
}
