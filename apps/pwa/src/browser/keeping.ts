import type { Outward } from '@sayso/protocol/outward';

const CACHE = 'shell';
const ENTRY = 'state.json';

/** How the app last looked, and which vault each data folder last held. Nothing in it is secret. */
export interface Remembered {
  readonly outward: Outward;
  readonly vaults: Readonly<Record<string, string | undefined>>;
}

let permission: 'not_yet' | 'given' | 'ended' = 'not_yet';

/** False in ephemeral mode, before there is anything to keep, and from the start of a wipe. */
export function mayKeep(): boolean {
  return permission === 'given';
}

export function allowKeeping(isAllowed: boolean): void {
  if (permission !== 'ended') permission = isAllowed ? 'given' : 'not_yet';
}

export async function recall(): Promise<Remembered | undefined> {
  try {
    // Opening the cache would create it.
    return (await (await caches.match(ENTRY, { cacheName: CACHE }))?.json()) as Remembered | undefined;
  } catch {
    return undefined;
  }
}

/** A private window may refuse. Only the look of the offline shell is lost. */
export async function remember(remembered: Remembered): Promise<void> {
  try {
    if (mayKeep()) await (await caches.open(CACHE)).put(ENTRY, Response.json(remembered));
  } catch {
    // See above.
  }
}

function deleteDatabase(name = ''): Promise<unknown> {
  return new Promise((resolve) => {
    const request = indexedDB.deleteDatabase(name);
    request.onsuccess = request.onerror = resolve;
  });
}

/** Each part is tried, whatever becomes of the others. */
export async function sweep(): Promise<void> {
  const parts = [
    async () => (await navigator.serviceWorker.getRegistrations()).map((worker) => worker.unregister()),
    async () => (await indexedDB.databases()).map(({ name }) => deleteDatabase(name)),
    async () => (await caches.keys()).map((name) => caches.delete(name)),
  ];
  await Promise.allSettled(parts.map(async (part) => Promise.allSettled(await part())));
}

/** Nothing in this page can store anything afterwards, so last words cannot bring a wiped app back. */
export function eraseForGood(): Promise<void> {
  permission = 'ended';
  return sweep();
}

export function isErased(): boolean {
  return permission === 'ended';
}
