import type { Link } from './chain.ts';

/** About what an entry takes in the store, with its key. */
const ENTRY_BYTES = 320;
/** Anyone can ask, so the details of asks get only this share of the trail. An approval has its own copy. */
const ASKS_SHARE = 1 / 8;

export interface Overflow {
  /** How many of the oldest entries go. */
  readonly expired: number;
  /** Asks that lose their details. */
  readonly stripped: ReadonlySet<Link>;
}

/** What must go to keep the trail within its age and size. */
export function overflowOf(links: readonly Link[], oldestAt: number, maxBytes: number): Overflow {
  const stripped = new Set<Link>();
  let askBytes = 0;
  let bytes = 0;
  const newestTooMany = links.findLastIndex((link) => {
    const payloadBytes = link.payload?.bytes ?? 0;
    if (link.entry.event === 'asked' && link.payload && (askBytes += payloadBytes) > maxBytes * ASKS_SHARE)
      stripped.add(link);
    bytes += ENTRY_BYTES + (stripped.has(link) ? 0 : payloadBytes);
    return bytes > maxBytes;
  });
  const firstRecent = links.findIndex(({ entry }) => entry.at >= oldestAt);
  return { expired: Math.max(newestTooMany + 1, firstRecent === -1 ? links.length : firstRecent), stripped };
}
