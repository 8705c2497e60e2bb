import { readJson, jsonChange, randomHex, Serial, type Change, type Store } from '@sayso/crypto';
import type { Throttle } from '@sayso/protocol';
import { hexHashOf } from '../challenge.ts';
import type { Clock } from '../clock.ts';
import {
  ENDS_KEY,
  entryKey,
  payloadKey,
  readChain,
  type Chain,
  type Entry,
  type Link,
  type Payload,
  type StoredPayload,
} from './chain.ts';
import { overflowOf } from './retention.ts';

const DAY = 86_400_000;
/** The trail takes at most a quarter of the store, so that it can never crowd out notes. */
const STORE_SHARE = 1 / 4;
const MAX_BYTES = 16 * 1024 * 1024;
/** Throttled asks within this time become one entry. */
const COUNTING_MS = 60_000;

export interface Happening extends Pick<Entry, 'event' | 'kind' | 'reason' | 'outcome'> {
  /** Ties the entries of one request together. */
  readonly request?: string;

  readonly payload?: Payload;
  readonly noteIds?: readonly string[];
}

interface Revision {
  readonly chain: Chain;
  readonly changes: readonly Change[];
}

function withoutPayloads({ chain, changes }: Revision, isErased: (link: Link) => boolean): Revision {
  const erased = chain.links.filter((link) => link.payload && isErased(link));
  if (erased.length === 0) return { chain, changes };
  return {
    chain: { ...chain, links: chain.links.map((link) => (isErased(link) ? { entry: link.entry } : link)) },
    changes: [...changes, ...erased.map(({ entry }) => ({ key: payloadKey(entry.sequence) }))],
  };
}

function withoutOldest({ chain, changes }: Revision, count: number): Revision {
  const expired = chain.links.slice(0, count).map(({ entry }) => entry);
  const last = expired.at(-1);
  if (!last) return { chain, changes };
  return {
    chain: { ...chain, links: chain.links.slice(count), ends: { ...chain.ends, start: hexHashOf(last) } },
    changes: [
      ...changes,
      ...expired.flatMap(({ sequence }) => [{ key: entryKey(sequence) }, { key: payloadKey(sequence) }]),
    ],
  };
}

/** The hash-chained record of everything that was asked, decided and done. */
export class AuditTrail {
  readonly #turns = new Serial();
  /** Forgotten after a failed commit, which may still have happened. */
  #chain: Chain | undefined;
  #throttled: { counts: Partial<Record<Throttle, number>>; cancelTimer: () => void } | undefined;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly keptDays: () => number,
    private readonly onChange: () => void,
  ) {}

  /** Resolves once the entry, and `alongside` in the same commit, are on the disk. */
  async append(happening: Happening, alongside: readonly Change[] = []): Promise<void> {
    await this.#revise((chain) => this.#appending(chain, happening, alongside));
    this.onChange();
  }

  /** A flood costs a counter, not a write. */
  countThrottled(throttle: Throttle): void {
    this.#throttled ??= {
      counts: {},
      cancelTimer: this.clock.after(COUNTING_MS, () => void this.writeCounts()),
    };
    this.#throttled.counts[throttle] = (this.#throttled.counts[throttle] ?? 0) + 1;
  }

  /** Nothing was allowed, so nothing depends on this being written. */
  async writeCounts(): Promise<void> {
    if (!this.#throttled) return;
    const { counts, cancelTimer } = this.#throttled;
    this.#throttled = undefined;
    cancelTimer();
    await this.#revise((chain) =>
      this.#appending(chain, { event: 'throttled', payload: { counts } }, []),
    ).catch(() => undefined);
  }

  /** The chain as it stands, less whatever has expired if the store can be written. */
  async read(): Promise<Chain> {
    await this.#revise((chain) => ({ chain, changes: [] })).catch(() => undefined);
    return this.#turns.run(async () => (this.#chain ??= await readChain(this.store)));
  }

  async payloadOf({ entry }: Link): Promise<StoredPayload | undefined> {
    return readJson<StoredPayload>(this.store, payloadKey(entry.sequence));
  }

  /** Erases details. The entries stay, so the chain still holds. */
  async erase(isErased: (link: Link) => boolean): Promise<void> {
    // Expiring would write, and erasing must work in a full store.
    await this.#commit((chain) => Promise.resolve(withoutPayloads({ chain, changes: [] }, isErased)));
    this.onChange();
  }

  #appending(
    chain: Chain,
    { request = randomHex(12), payload, noteIds, ...facts }: Happening,
    alongside: readonly Change[],
  ): Revision {
    const { head, nextSequence: sequence } = chain.ends;
    const stored = payload && { ...payload, noteIds, salt: randomHex(16) };
    const entry = {
      sequence,
      at: this.clock.now(),
      request,
      ...facts,
      payloadHash: stored && hexHashOf(stored),
      previous: head,
    };
    const payloadChange = stored && jsonChange(payloadKey(sequence), stored);
    const link = {
      entry,
      payload: payloadChange && { bytes: payloadChange.value.length, noteIds: noteIds ?? [] },
    };
    return {
      chain: {
        ...chain,
        links: [...chain.links, link],
        ends: { ...chain.ends, head: hexHashOf(entry), nextSequence: sequence + 1 },
      },
      changes: [
        ...alongside,
        jsonChange(entryKey(sequence), entry),
        ...(payloadChange ? [payloadChange] : []),
      ],
    };
  }

  /** Makes a change, and drops what is then too old or too much. */
  #revise(edit: (chain: Chain) => Revision): Promise<void> {
    return this.#commit(async (before) => {
      const edited = edit(before);
      const maxBytes = Math.min(MAX_BYTES, STORE_SHARE * (await this.store.capacity()));
      const { expired, stripped } = overflowOf(
        edited.chain.links,
        this.clock.now() - this.keptDays() * DAY,
        maxBytes,
      );
      return withoutOldest(
        withoutPayloads(edited, (link) => stripped.has(link)),
        expired,
      );
    });
  }

  #commit(revise: (chain: Chain) => Promise<Revision>): Promise<void> {
    return this.#turns.run(async () => {
      const before = (this.#chain ??= await readChain(this.store));
      const { chain, changes } = await revise(before);
      if (changes.length === 0) return;
      this.#chain = undefined;
      await this.store.commit(
        chain.ends === before.ends ? changes : [...changes, jsonChange(ENDS_KEY, chain.ends)],
      );
      this.#chain = chain;
    });
  }
}
