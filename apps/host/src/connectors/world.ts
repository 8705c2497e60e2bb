import { once } from 'node:events';
import { homedir } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { World } from '@sayso/connectors';
import { RUN_SECONDS, type Sandbox } from '@sayso/connectors/sandbox/contract';
import { areNotesLocked, type AnnexParts } from '@sayso/notebook';
import { redeem, refusal, type GateService } from '@sayso/policy';
import { SaysoError, type JsonObject } from '@sayso/protocol';
import { systemClock } from '../adapters/clock.ts';
import { connectorRequest } from '../adapters/outbound.ts';
import { factsOf } from '../shell/facts.ts';
import { runCommand } from '../shell/run-command.ts';
import { fromHome } from './confinement.ts';
import { ConfinedFiles } from './files.ts';
import { nativeVerifier } from './native-verifier.ts';
import { addNote, newestTagged } from '@sayso/notebook/sharing';

export function worldOf(
  { service, sessions, announce }: AnnexParts,
  guard: GateService,
  sandbox: Sandbox,
  dataFolder: string,
  ownPort: string,
): Omit<World, 'askModel'> {
  const refuseIfNotesLocked = (): void => {
    if (areNotesLocked(sessions)) throw refusal('locked');
  };
  return {
    refuseIfNotesLocked,
    clock: systemClock,
    ownPort,
    sandbox,
    verifier: nativeVerifier,
    files: new ConfinedFiles(dataFolder),
    request: connectorRequest((grant) => guard.connectorKeys.resolve(grant)),

    async parseFeed(workerData, signal) {
      const worker = new Worker(new URL('feed-worker.js', import.meta.url), {
        workerData,
        resourceLimits: { maxOldGenerationSizeMb: 256 },
      });
      const [feed] = (await once(
        worker.on('error', () => undefined),
        'message',
        { signal },
      ).finally(() => void worker.terminate())) as [JsonObject];
      return feed;
    },

    async openPage(grant) {
      const { effect } = redeem(grant, 'connector').action;
      if (effect?.type !== 'navigate') throw new SaysoError('forbidden', 'That was not approved.');
      const { default: open } = await import('open');
      await open(effect.url).catch(() => {
        throw new SaysoError('request_failed', 'No browser could be opened.');
      });
    },

    async describeCommand(argv, folder, signal) {
      const command = { argv, folder: fromHome(folder ?? homedir()), env: {} };
      return {
        kind: 'shell',
        ...command,
        ...(await factsOf(command, signal)),
        maxSeconds: Math.min(RUN_SECONDS, guard.policy.commandSeconds),
        maxOutputMiB: 1,
      };
    },

    async runCommand(grant) {
      const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
      const exitCode = await runCommand(grant, (stream, bytes) =>
        Promise.resolve(void output[stream].push(bytes)),
      );
      return {
        exitCode,
        stdout: Buffer.concat(output.stdout).toString(),
        stderr: Buffer.concat(output.stderr).toString(),
      };
    },

    async notesTagged(tag) {
      refuseIfNotesLocked();
      return newestTagged(service.notebook, tag);
    },

    async addNote(text) {
      refuseIfNotesLocked();
      await addNote(service.notebook, text);
      announce({ event: 'notes' });
    },
  };
}
