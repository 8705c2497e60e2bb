import { SaysoError } from '@sayso/protocol/errors';
import { claimFolder } from '../adapters/host-lock.ts';
import { askHost } from '../adapters/local-client.ts';
import { readConfig } from '../config.ts';

export interface StartOptions {
  readonly port?: number;
  readonly open: boolean;
}

async function show(link: string, shouldOpen: boolean): Promise<void> {
  console.log(link);
  if (!shouldOpen) return;
  const { default: open } = await import('open');
  await open(link).catch(() => {
    console.error('No browser could be opened. Open the link yourself.');
  });
}

async function linkOfRunningHost(folder: string, wantedPort: number | undefined): Promise<string> {
  const replies = askHost(folder, { ask: 'link' });
  const answer = await replies.next().catch(() => undefined);
  await replies.return(undefined);
  const running = answer?.done === false ? answer.value : undefined;
  if (running && (wantedPort ?? running.port) === running.port) return running.link;
  const where = running ? ` at ${running.link}` : '';
  throw new SaysoError(
    'in_use',
    `Sayso is already running on this data folder${where}\nA second host is refused.`,
  );
}

/** Resolves when the host has stopped. */
export async function start(folder: string, options: StartOptions): Promise<void> {
  const config = await readConfig(folder);
  const claim = await claimFolder(folder);
  if (!claim) {
    console.error('Sayso is already running.');
    await show(await linkOfRunningHost(folder, options.port), options.open);
    return;
  }
  try {
    const { startHost } = await import('../server/host.ts');
    const host = await startHost(folder, options.port ?? config.port);
    const stopped = new Promise((resolve) => {
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve);
    });
    await show(await host.link(), options.open);
    console.error('Sayso is running. Keep this window open; press Ctrl+C to stop.');
    await stopped;
    await host.stop();
  } finally {
    await claim.release();
  }
}
