import type { Clock } from '@sayso/policy';
import { RUN_SECONDS } from './contract.ts';

/** Counts down a run's time. It can be stopped and started without gaining any. */
export class RunTimer {
  #left = RUN_SECONDS * 1000;
  #running: { since: number; cancel(): void } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly onExpiry: () => void,
  ) {}

  start(): void {
    this.#running ??= {
      since: this.clock.steady(),
      cancel: this.clock.after(Math.max(this.#left, 0), this.onExpiry),
    };
  }

  stop(): void {
    if (!this.#running) return;
    this.#running.cancel();
    this.#left -= this.clock.steady() - this.#running.since;
    this.#running = undefined;
  }
}
