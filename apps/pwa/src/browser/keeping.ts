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

function deleteSlots(): Promise<unknown> {
  return new Promise((resolve) => {
    const request = indexedDB.deleteDatabase('notes');
    request.onsuccess = request.onerror = resolve;
  });
}

/** Only what is the app's, since a site may hold others, and never a vault. Each part is tried. */
export async function sweep(): Promise<void> {
  const scope = new URL('./', location.href).href;
  const isOurs = (name: string): boolean => [CACHE, 'models'].includes(name) || name.endsWith(scope);
  const parts = [
    async () =>
      Promise.all(
        (await navigator.serviceWorker.getRegistrations())
          .filter((each) => each.scope === scope)
          .map((each) => each.unregister()),
      ),
    deleteSlots,
    async () => Promise.all((await caches.keys()).filter(isOurs).map((name) => caches.delete(name))),
  ];
  await Promise.allSettled(parts.map((part) => part()));
}

/** Nothing in this page can store anything afterwards, so last words cannot bring a wiped app back. */
export function eraseForGood(): Promise<void> {
  permission = 'ended';
  return sweep();
}

export function isErased(): boolean {
  return permission === 'ended';
}

/** Resolves with whether the browser promises not to evict this site's data. */
export async function askToPersist(): Promise<boolean> {
  try {
    return await navigator.storage.persist();
  } catch {
    return false;
  }
}
