import { createHash } from 'node:crypto';

export const SEED = process.env.SAYSO_SEED ?? '1';
const isThorough = Boolean(process.env.SAYSO_THOROUGH);

export const rounds = (short: number, thorough: number): number => (isThorough ? thorough : short);
export const PATIENCE = { timeout: rounds(180_000, 3_600_000) };

/** Choices that depend only on SAYSO_SEED and a name, so that a test repeats when it is run alone. */
export class Dice {
  #state: number;

  constructor(name: string) {
    this.#state = createHash('sha256').update(`${SEED} ${name}`).digest().readUint32BE() | 1;
  }

  below(limit: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  oneIn(times: number): boolean {
    return this.below(times) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  bytes(length: number): Uint8Array {
    return Uint8Array.from({ length }, () => this.below(256));
  }
}
