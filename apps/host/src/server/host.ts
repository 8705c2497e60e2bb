import { refusal } from '@sayso/policy';
import { PWA_FOLDER, runtimePaths } from '../adapters/paths.ts';
import { readConfig } from '../config.ts';

import { buildApp } from './app.ts';
import { Doorkeeper, Safety } from '@sayso/notebook';
import type { HostAnnex } from './annex.ts';
import { hostRoutes } from './host-routes.ts';
import { Watchers } from './watchers.ts';
import { originOf } from './fence.ts';
import { listenOnLoopback } from './listen.ts';
import { listenLocally, type LocalHandler } from './local-server.ts';

import type { HostResidence } from './residence.ts';

const LOAD_DELAY_MS = 30;

export interface Host {
  link(): Promise<string>;
  stop(): Promise<void>;
}

/** Nothing behind the gate is needed while locked. */
const loadAnnex = (): Promise<typeof import('./annex.ts')> => import('./annex.ts');

/** The caller holds the folder's lock. */
export async function startHost(residence: HostResidence, port: number): Promise<Host> {
  const doorkeeper = new Doorkeeper(residence, async (parts) =>
    (await loadAnnex()).HostAnnex.open(parts, {
      folder: residence.folder,
      site: { origin: originOf(port), rpId: 'localhost' },
      configuredPolicy: async () => (await readConfig(residence.folder)).policy,
    }),
  );
  const watchers = new Watchers();
  const safety = new Safety(residence, doorkeeper, (event) => watchers.tell(event));
  residence.onVaultGone = () => {
    void doorkeeper.lock();
    safety.tell('changed');
  };
  const link = async (): Promise<string> => {
    const token = await doorkeeper.issueLink();
    // A fragment is never sent to a server.
    return token ? `${originOf(port)}/#${token}` : originOf(port);
  };
  const unlocked = (): HostAnnex => {
    if (!doorkeeper.open) throw refusal('locked');
    return doorkeeper.open.annex;
  };

  const routes = hostRoutes(safety, doorkeeper, residence);
  const handlers: typeof routes = {
    ...routes,
    // It loads while the key is derived, on another thread.
    '/vault/unlock': (body, token) => {
      setTimeout(() => void loadAnnex(), LOAD_DELAY_MS);
      return routes['/vault/unlock'](body, token);
    },
  };
  const app = await buildApp({
    doorkeeper,
    safety,
    watchers,
    handlers,
    port,
    pwaFolder: PWA_FOLDER,
    isEphemeral: () => residence.isEphemeral,
  });
  await listenOnLoopback(app, port);

  const serveLocally: LocalHandler = async (request, caller) => {
    switch (request.ask) {
      case 'link':
        return caller.send({ link: await link(), port, isEphemeral: residence.isEphemeral });
      case 'mode':
        return caller.send({ isEphemeral: residence.isEphemeral });
      case 'hide':
        await safety.hide();
        break;
      case 'panic':
        await safety.wipe('command', () => void caller.send({ state: 'keys_destroyed' }));
        break;
      case 'reread_config':
        safety.tell('changed');
        break;
      default:
        return (await import('./local-requests.ts')).serveGated(unlocked(), request, caller);
    }
    return caller.send({ state: 'done' });
  };
  const local = await listenLocally(runtimePaths(residence.folder).socket, serveLocally).catch(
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
