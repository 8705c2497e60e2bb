import { refusal } from '@sayso/policy';
import { homeIn } from '../adapters/home.ts';
import { PWA_FOLDER, runtimePaths } from '../adapters/paths.ts';
import { readConfig } from '../config.ts';
import { askToRun } from '../shell/ask-to-run.ts';
import { buildApp } from './app.ts';
import { Doorkeeper } from './doorkeeper.ts';
import { originOf } from './fence.ts';
import { listenOnLoopback } from './listen.ts';
import { listenLocally, type LocalHandler } from './local-server.ts';

export interface Host {
  link(): Promise<string>;
  stop(): Promise<void>;
}

/** The caller holds the folder's lock. */
export async function startHost(folder: string, port: number): Promise<Host> {
  const doorkeeper = new Doorkeeper(homeIn(folder), {
    site: { origin: originOf(port), rpId: 'localhost' },
    configuredPolicy: async () => (await readConfig(folder)).policy,
  });
  const link = async (): Promise<string> => {
    const token = await doorkeeper.issueLink();
    // A fragment is never sent to a server.
    return token ? `${originOf(port)}/#${token}` : originOf(port);
  };

  const app = await buildApp({ doorkeeper, port, pwaFolder: PWA_FOLDER });
  await listenOnLoopback(app, port);
  const serveLocally: LocalHandler = async (request, caller) => {
    if (request.ask === 'link') return caller.send({ link: await link(), port });
    if (!doorkeeper.open) throw refusal('locked');
    if (request.ask === 'run') return askToRun(doorkeeper.open.guard, request, caller);
    const asker = { kind: 'local', name: 'sayso provider add' } as const;
    await doorkeeper.open.qwen.add(
      request.setup,
      { asker, signal: caller.signal },
      ({ keyFingerprint }) => void caller.send({ keyFingerprint }),
    );
    return caller.send({ state: 'added' });
  };
  const local = await listenLocally(runtimePaths(folder).socket, serveLocally).catch(
    async (error: unknown) => {
      await app.close();
      throw error;
    },
  );
  return {
    link,
    async stop() {
      local.close();
      await doorkeeper.lock();
      await app.close();
    },
  };
}
