import { readJson, jsonChange, Serial, type Store } from '@sayso/crypto';
import type { BotRun } from '@sayso/protocol';

const KEPT = 20;

export const runsKey = (bot: string): string => `bot/runs/${bot}`;

/** Each bot's latest runs. Only their times and results are stored; their words last until the lock. */
export class RunLog {
  readonly #recent = new Map<string, BotRun[]>();
  readonly #turns = new Serial();

  constructor(private readonly store: Store) {}

  async of(bot: string): Promise<BotRun[]> {
    return this.#recent.get(bot) ?? (await readJson<BotRun[]>(this.store, runsKey(bot))) ?? [];
  }

  note(bot: string, run: BotRun): Promise<void> {
    return this.#turns.run(async () => {
      const runs = [run, ...(await this.of(bot)).filter(({ id }) => id !== run.id)].slice(0, KEPT);
      this.#recent.set(bot, runs);
      if (run.state === 'running') return;
      const bare = runs.map(({ id, at, stepsDone, state, failure }) => ({
        id,
        at,
        stepsDone,
        state,
        failure: failure && { code: failure.code, message: '' },
      }));
      // The trail has the record that counts.
      await this.store.commit([jsonChange(runsKey(bot), bare)]).catch(() => undefined);
    });
  }

  dropOutputs(): void {
    void this.#turns.run(() => {
      for (const [bot, runs] of this.#recent)
        this.#recent.set(
          bot,
          runs.map((run) => ({ ...run, output: undefined })),
        );
      return Promise.resolve();
    });
  }

  forget(bot: string): void {
    this.#recent.delete(bot);
  }
}
