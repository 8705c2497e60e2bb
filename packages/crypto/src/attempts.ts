import { hasCode, SaysoError } from '@sayso/protocol/errors';

const FREE_MISTAKES = 3;
const LONGEST_WAIT_SECONDS = 30;

/** Lets passphrases be tried one at a time, and ever more slowly after mistakes. It never locks anyone out. */
export class PassphraseAttempts {
  #mistakes = 0;
  #notBefore = 0;
  #isBusy = false;

  /** `now` is a clock that never goes back, in milliseconds. */
  constructor(private readonly now: () => number) {}

  async attempt<T>(tryPassphrase: () => Promise<T>): Promise<T> {
    const wait = this.#isBusy ? 1 : Math.ceil((this.#notBefore - this.now()) / 1000);
    if (wait > 0) throw new SaysoError('slow_down', `Too many tries. Wait ${wait} s, then try again.`, wait);
    this.#isBusy = true;
    try {
      const result = await tryPassphrase();
      this.#mistakes = 0;
      return result;
    } catch (error) {
      if (hasCode(error, 'wrong_passphrase') && ++this.#mistakes >= FREE_MISTAKES) {
        this.#notBefore =
          this.now() + 1000 * Math.min(2 ** (this.#mistakes - FREE_MISTAKES + 1), LONGEST_WAIT_SECONDS);
      }
      throw error;
    } finally {
      this.#isBusy = false;
    }
  }
}
