import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { redeem, type Grant } from '@sayso/policy';
import { canonicalJson } from '@sayso/policy/challenge';
import { revealAsText } from '@sayso/policy/visible';
import { SaysoError, type ErrorCode, type ShellExec } from '@sayso/protocol';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { environmentWith } from './environment.ts';
import { factsOf } from './facts.ts';
import { killTree } from './process-tree.ts';

/** Resolves when more can be sent, so a slow reader slows the command and fills no memory. */
export type OutputSink = (stream: 'stdout' | 'stderr', bytes: Buffer) => Promise<void>;

const STOPPED_BECAUSE: Partial<Record<ErrorCode, string>> = {
  locked: 'because Sayso was locked',
  revoked: 'because the passkeys were removed',
};

/** Names what is no longer as it was shown, if anything. */
async function whatChanged(action: ShellExec, signal: AbortSignal): Promise<string | undefined> {
  const now = await factsOf(action, signal).catch(() => undefined);
  signal.throwIfAborted();
  if (now && canonicalJson({ ...action, ...now }) === canonicalJson(action)) return undefined;
  const shown = [action.executable, ...action.files].map(canonicalJson);
  const file = now && [now.executable, ...now.files].find((fact) => !shown.includes(canonicalJson(fact)));
  return file ? revealAsText(file.path) : 'The program, its folder or a file that it names';
}

/** The caller must not take this for a refusal, and simply ask again. */
function stoppedPartWay({ code }: SaysoError, why = STOPPED_BECAUSE[code]): SaysoError {
  return new SaysoError(
    code,
    `The command had started, and was stopped ${why ?? 'by Sayso'}. It may have done part of its work.`,
  );
}

/** The only place where an approved command starts. Resolves with its exit code. */
export async function runCommand(grant: Grant<ShellExec>, output: OutputSink): Promise<number> {
  const { action, signal } = redeem(grant, 'shell');
  const changed = await whatChanged(action, signal);
  if (changed)
    throw new SaysoError('changed', `${changed} changed after it was shown. The command was not run.`);
  signal.throwIfAborted();
  return supervise(action, signal, output).catch((error: unknown) => {
    const code = systemCodeOf(error);
    throw code ? new SaysoError('cannot_start', `The system could not start the command (${code}).`) : error;
  });
}

async function supervise(action: ShellExec, signal: AbortSignal, output: OutputSink): Promise<number> {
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
  let killing: Promise<void> | undefined;
  const kill = async (): Promise<void> => {
    if (child.pid !== undefined)
      await (killing ??= killTree(child.pid, () => child.exitCode !== null || child.signalCode !== null));
  };
  // Also after a normal end, so that nothing outlives its approval in the background.
  child.once('exit', () => void kill());

  const done = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const stopped = new Promise<never>((_resolve, reject) => {
    signal.addEventListener('abort', () => reject(stoppedPartWay(signal.reason as SaysoError)), done);
    const overTime = (): void =>
      reject(stoppedPartWay(new SaysoError('over_time'), `at its limit of ${action.maxSeconds} s`));
    timer = setTimeout(overTime, action.maxSeconds * 1000);
  });

  let room = action.maxOutputMiB * 1024 * 1024;
  const relay = async (stream: 'stdout' | 'stderr'): Promise<void> => {
    for await (const bytes of child[stream] as AsyncIterable<Buffer>) {
      if ((room -= bytes.length) < 0)
        throw stoppedPartWay(
          new SaysoError('over_output'),
          `at its limit of ${action.maxOutputMiB} MiB of output`,
        );
      await output(stream, bytes);
    }
  };
  const closed = once(child, 'close') as Promise<[number | null, NodeJS.Signals]>;
  try {
    const [[code, killedBy]] = await Promise.race([
      stopped,
      Promise.all([closed, relay('stdout'), relay('stderr')]),
    ]);
    return code ?? 128 + constants.signals[killedBy];
  } finally {
    clearTimeout(timer);
    done.abort();
    await kill();
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
