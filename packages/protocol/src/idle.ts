/** Measures time since a person last did something. */
export class IdleClock {
  #wall = Date.now();
  #steady = performance.now();

  touch(): void {
    this.#wall = Date.now();
    this.#steady = performance.now();
  }

  /** The steady clock stops during sleep, and the wall clock can be set back, so the larger one counts. */
  hasPassed(minutes: number): boolean {
    return Math.max(Date.now() - this.#wall, performance.now() - this.#steady) >= minutes * 60_000;
  }
}
