import { setTimeout as pause } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { SaysoError } from '@sayso/protocol/errors';
import { claimFolder } from '../adapters/host-lock.ts';
import { askHostOnce } from '../adapters/local-client.ts';
import { readConfig, type Config } from '../config.ts';
import { forgetHost, recordHost } from '../adapters/host-record.ts';
import { failureOf } from '@sayso/protocol/failure';

export interface StartOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly ephemeral?: boolean;
  readonly wait?: boolean;
}

const WAIT_MS = 1000;

async function show(link: string, shouldOpen: boolean): Promise<void> {
  console.log(link);
  if (!shouldOpen) return;
  const { default: open } = await import('open');
  await open(link).catch(() => {
    console.error('No browser could be opened. Open the link yourself.');
  });
}

async function linkOfRunningHost(
  folder: string,
  { port, ephemeral }: StartOptions,
  config: Config,
): Promise<string> {
  const running = await askHostOnce(folder, { ask: 'link' });
  // Someone who asked for one mode must never be handed the other.
  const isWantedMode = ephemeral
    ? running?.isEphemeral
    : !running?.isEphemeral || config.outward.startsEphemeral;
  if (running && isWantedMode && (port ?? running.port) === running.port) return running.link;
  const where = running ? `${running.isEphemeral ? ', in ephemeral mode,' : ''} at ${running.link}` : '';
  throw new SaysoError(
    'in_use',
    `Sayso is already running on this data folder${where}\nA second host is refused.`,
  );
}

/** The command may have moved, or the desktop forgotten it. */
async function keepShortcutBound(folder: string, shortcut: string): Promise<void> {
  const { bindShortcut } = await import('../safety/system-shortcut.ts');
  await bindShortcut(folder, shortcut).catch((error: unknown) => console.error(failureOf(error).message));
}

async function serve(folder: string, options: StartOptions, config: Config): Promise<void> {
  const port = options.port ?? config.port;
  recordHost(folder, port);
  const [{ startHost }, { HostResidence }] = await Promise.all([
    import('../server/host.ts'),
    import('../server/residence.ts'),
  ]);
  const residence = await HostResidence.open(folder, config.outward, options.ephemeral ?? false);
  try {
    const host = await startHost(residence, port);
    const stopped = new Promise((resolve) => {
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve);
    });
    await show(await host.link(), options.open);
    console.error('Sayso is running. Keep this window open; press Ctrl+C to stop.');
    // V8 would otherwise keep tens of megabytes ready for a burst of work that has long ended. Set earlier, it slows the start.
    setFlagsFromString('--semi-space-growth-factor=1');
    if (residence.isEphemeral)
      console.error('Ephemeral mode: nothing is stored, and stopping loses everything.');
    else if (config.outward.isShortcutSystemWide)
      await keepShortcutBound(folder, config.outward.hideShortcut);
    await stopped;
    await host.stop();
  } finally {
    if (residence.isEphemeral) forgetHost(folder);
    await residence.close();
  }
}

/** Resolves when the host has stopped. */
export async function start(folder: string, options: StartOptions): Promise<void> {
  let claim = await claimFolder(folder);
  while (options.wait && !claim) claim = await pause(WAIT_MS).then(() => claimFolder(folder));
  const config = await readConfig(folder);
  if (claim) return serve(folder, options, config).finally(() => claim.release());
  console.error('Sayso is already running.');
  await show(await linkOfRunningHost(folder, options, config), options.open);
}
