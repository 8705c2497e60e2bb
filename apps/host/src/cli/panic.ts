import { rmSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import { forgetHost, lastHostOf } from '../adapters/host-record.ts';
import { askHost, askHostOnce } from '../adapters/local-client.ts';
import { startCrier } from '../adapters/own-programs.ts';
import { runtimePaths } from '../adapters/paths.ts';
import { Wipe } from '../safety/wipe.ts';

/** The host goes first, since it can zero its memory. After this long the files do not wait for it. */
const HEAD_START_MS = 20;
const HUNG_MS = 1000;
const FINISHING_MS = 30_000;

function within<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  return Promise.race([work, pause(milliseconds, undefined, { ref: false })]);
}

async function isHostAlive(folder: string): Promise<boolean> {
  const { claimFolder } = await import('../adapters/host-lock.ts');
  const claim = await claimFolder(folder);
  await claim?.release();
  return claim === undefined;
}

/** For a host that did not answer: one that is hung still holds the keys, and either kind may have windows open. */
async function clearUpAfterHost(folder: string): Promise<void> {
  const last = lastHostOf(folder);
  if (last && (await isHostAlive(folder))) {
    process.kill(last.pid, 'SIGKILL');
    for (let tries = 0; tries < 100 && (await isHostAlive(folder)); tries++) await pause(10);
  }
  if (last) startCrier('wiped', last);
  forgetHost(folder);
  if (process.platform !== 'win32')
    for (const path of Object.values(runtimePaths(folder))) rmSync(path, { force: true });
}

/** Prints nothing when it works. Whatever the host did, the files are then checked and wiped from here. */
export async function panic(folder: string): Promise<void> {
  const before = new Wipe(folder);
  const done = new AbortController();
  const replies = askHost(folder, { ask: 'panic' }, done.signal);
  const acknowledged = replies.next().then(
    ({ done }) => !done,
    () => false,
  );
  const isEarly = await within(HEAD_START_MS, acknowledged);
  const ours = isEarly ? undefined : before.destroyKeys();
  const hasHost = (await within(HUNG_MS, acknowledged)) === true;

  const failures: unknown[] = [];
  const keep = (error: unknown): void => void failures.push(error);
  if (hasHost) await within(FINISHING_MS, replies.next().catch(keep));
  done.abort();
  if (!hasHost) {
    await clearUpAfterHost(folder).catch(() =>
      keep(new SaysoError('not_wiped', 'Sayso may still be running with the notes open. Stop it.')),
    );
  }
  await (ours ?? new Wipe(folder).destroyKeys()).finish();
  const failure = failures.find((error) => hasCode(error, 'not_wiped'));
  if (failure) throw failure;
  if (!before.hasAnything && !hasHost) console.error(`There was nothing of Sayso’s in ${folder}.`);
}

export async function hide(folder: string): Promise<void> {
  if (await askHostOnce(folder, { ask: 'hide' })) return;
  const last = lastHostOf(folder);
  if (last && (await isHostAlive(folder)))
    throw new SaysoError('unreachable', 'Sayso is not answering. Press Hide in its window.');
  if (last) startCrier('hide', last);
  else console.error(`No Sayso was found running on ${folder}.`);
}
