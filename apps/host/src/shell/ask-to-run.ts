import type { GateService } from '@sayso/policy';
import { SaysoError, type RunRequest, type ShellExec } from '@sayso/protocol';
import type { Caller } from '../server/local-server.ts';
import { factsOf } from './facts.ts';
import { runCommand } from './run-command.ts';

function variablesOf(assignments: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    assignments.map((text) => [text.slice(0, text.indexOf('=')), text.slice(text.indexOf('=') + 1)]),
  );
}

/** Serves `sayso run`. */
export async function askToRun(
  service: GateService,
  { name, argv, folder, env, seconds }: RunRequest,
  caller: Caller,
): Promise<void> {
  async function describe(signal: AbortSignal): Promise<ShellExec> {
    const { commandSeconds, commandOutputMiB } = service.policy;
    if (seconds !== undefined && seconds > commandSeconds) {
      throw new SaysoError(
        'forbidden',
        `A command may run for ${commandSeconds} s at most. [shell] timeout_seconds in config.toml proposes more.`,
      );
    }
    void caller.send({ state: 'received' });
    const command = { argv, folder, env: variablesOf(env) };
    const limits = { maxSeconds: seconds ?? commandSeconds, maxOutputMiB: commandOutputMiB };
    return { kind: 'shell', ...command, ...(await factsOf(command, signal)), ...limits };
  }

  const { exitCode = 1 } = await service.gate.ask(
    {
      asker: { kind: 'local', name },
      signal: caller.signal,
      describe,
      words: argv,
      onParked: () => void caller.send({ state: 'waiting' }),
    },
    async (grant) => ({
      exitCode: await runCommand(grant, (stream, bytes) =>
        caller.send({ stream, base64: bytes.toString('base64') }),
      ),
    }),
  );
  await caller.send({ exitCode });
}
