import type { LocalRequest } from '@sayso/protocol';
import { readPackageFolder, readToml } from '../connectors/package-folder.ts';
import { askToRun } from '../shell/ask-to-run.ts';
import type { HostAnnex } from './annex.ts';
import type { Caller } from './local-server.ts';
import { refusal } from '@sayso/policy';

export type GatedRequest = Exclude<
  LocalRequest,
  { ask: 'link' | 'mode' | 'hide' | 'panic' | 'reread_config' }
>;

/** What a local program may ask of an unlocked vault. */
export async function serveGated(
  { guard, qwen, connectors, assistant, agents, areNotesLocked }: HostAnnex,
  request: GatedRequest,
  caller: Caller,
): Promise<void> {
  const as = (name: string): Parameters<typeof connectors.bots.save>[1] => ({
    asker: { kind: 'local', name },
    signal: caller.signal,
  });
  if (areNotesLocked && !['run', 'tool', 'connect'].includes(request.ask)) throw refusal('locked');
  switch (request.ask) {
    case 'tool':
      await caller.send({ state: 'waiting' });
      await agents.askForTool(request.toolCall, as(request.name));
      return caller.send({ state: 'approved' });
    case 'connect':
      return agents.serve(request.name, request.scope, caller);
    case 'model':
      await caller.send({ state: 'waiting' });
      await assistant.add(request.setup, as('sayso provider add'));
      break;
    case 'run':
      return askToRun(guard, request, caller);
    case 'provider':
      await qwen.add(
        request.setup,
        as('sayso provider add'),
        ({ keyFingerprint }) => void caller.send({ keyFingerprint }),
      );
      return caller.send({ state: 'added' });
    case 'install':
      await caller.send({ state: 'waiting' });
      await connectors.installer.install(
        () => readPackageFolder(request.folder),
        request.keys,
        as('sayso connector install'),
      );
      break;
    case 'bot':
      await caller.send({ state: 'waiting' });
      await connectors.bots.save(() => readToml(request.file), as('sayso bot add'));
      break;
  }
  return caller.send({ state: 'done' });
}
