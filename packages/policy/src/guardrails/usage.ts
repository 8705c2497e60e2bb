import { readJson, jsonChange, Serial, type Store } from '@sayso/crypto';
import { SaysoError, type UsageReport } from '@sayso/protocol';
import type { Clock } from '../clock.ts';

const KEY = 'usage';
/** More than one, so that setting the clock forward and back again frees nothing. */
const KEPT_DAYS = 8;

interface Ledger {
  calls: number;
  blocks: number;
  days: { day: string; tokens: [who: string, tokens: number][] }[];
}

export interface Reservation {
  readonly tokens: number;
  settle(spent: number): Promise<void>;
}

/** On the high side for English, and about right for Chinese. */
export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 3);
}

/** What each bot has spent on each UTC day. Tokens are set aside on the disk before a call, so a crash or a race frees none. */
export class Usage {
  readonly #turns = new Serial();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly limit: () => number,
  ) {}

  async report(): Promise<UsageReport> {
    const { calls, blocks, days } = await this.#turns.run(() => this.#read());
    return {
      calls,
      blocks,
      tokens: Object.fromEntries(days.find(({ day }) => day === this.#today())?.tokens ?? []),
    };
  }

  /** So that nobody is asked to approve what would then be refused. */
  async refuseUnlessRoom(who: string, least: number): Promise<void> {
    this.#room(entryOf(await this.#turns.run(() => this.#read()), this.#today(), who)[1], least);
  }

  /** Sets aside as much of `most` as is left, or refuses if that is under `least`. */
  reserve(who: string, least: number, most: number): Promise<Reservation> {
    const day = this.#today();
    return this.#change((ledger) => {
      const entry = entryOf(ledger, day, who);
      const tokens = Math.min(most, this.#room(entry[1], least));
      entry[1] += tokens;
      ledger.calls++;
      // If this cannot be written, the whole reservation stays spent.
      const settle = (spent: number): Promise<void> =>
        this.#change((later) => {
          const settled = entryOf(later, day, who);
          settled[1] = Math.max(0, settled[1] + spent - tokens);
        }).catch(() => undefined);
      return { tokens, settle };
    });
  }

  async countBlocks(count: number): Promise<void> {
    if (count > 0) await this.#change((ledger) => (ledger.blocks += count)).catch(() => undefined);
  }

  #room(spent: number, least: number): number {
    const room = this.limit() - spent;
    if (room < least)
      throw new SaysoError('over_daily_limit', 'That would pass today’s token limit. Nothing was sent.');
    return room;
  }

  #today(): string {
    return new Date(this.clock.now()).toISOString().slice(0, 10);
  }

  async #read(): Promise<Ledger> {
    return (await readJson<Ledger>(this.store, KEY)) ?? { calls: 0, blocks: 0, days: [] };
  }

  #change<T>(change: (ledger: Ledger) => T): Promise<T> {
    return this.#turns.run(async () => {
      const ledger = await this.#read();
      const result = change(ledger);
      await this.store.commit([jsonChange(KEY, { ...ledger, days: ledger.days.slice(-KEPT_DAYS) })]);
      return result;
    });
  }
}

function entryOf({ days }: Ledger, day: string, who: string): [who: string, tokens: number] {
  const found = days.find((each) => each.day === day) ?? added(days, { day, tokens: [] });
  return found.tokens.find(([each]) => each === who) ?? added(found.tokens, [who, 0]);
}

function added<T>(list: T[], item: NoInfer<T>): T {
  list.push(item);
  return item;
}
