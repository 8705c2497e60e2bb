import { decodeJson, jsonChange, type Store } from '@sayso/crypto';

const KEY = 'backup';

export interface LastBackup {
  /** How many backups have been proven. A note carries the count at which it was last changed. */
  readonly count: number;
  readonly provenAt?: number;
  /** Notes that changed while the last one was being made. */
  readonly missed: readonly string[];
}

/** Knows which notes are in no backup. It counts backups, since a clock can be wrong. */
export class Coverage {
  #last: Promise<LastBackup> | undefined;
  readonly #underWay = new Set<Set<string>>();

  constructor(private readonly store: Store) {}

  last(): Promise<LastBackup> {
    return (this.#last ??= this.store
      .get(KEY)
      .then((value) => (decodeJson(value) as LastBackup | undefined) ?? { count: 0, missed: [] }));
  }

  /** Returns the count for a note that is about to be written. */
  async changing(id: string): Promise<number> {
    for (const missed of this.#underWay) missed.add(id);
    return (await this.last()).count;
  }

  /** Call it before the snapshot is taken, and what it returns once the backup is proven. */
  begin(abandoned: AbortSignal): (now: number) => Promise<void> {
    const missed = new Set<string>();
    this.#underWay.add(missed);
    abandoned.addEventListener('abort', () => this.#underWay.delete(missed));
    return async (provenAt) => {
      const next = { count: (await this.last()).count + 1, provenAt, missed: [...missed] };
      await this.store.commit([jsonChange(KEY, next)]).finally(() => (this.#last = undefined));
    };
  }
}
