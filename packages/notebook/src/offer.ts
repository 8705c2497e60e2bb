/** A composer, and how far its draft has got. */
export interface Composer {
  readonly id: string;
  readonly sequence: number;
  hear(text: string): void;
}

/** A transcript that may go into one composer, once. It only ever adds, and never saves. */
export class TranscriptOffer {
  readonly #composerId: string;
  readonly #sequence: number;
  #isSpent = false;

  /** Made at consent. */
  constructor({ id, sequence }: Composer) {
    this.#composerId = id;
    this.#sequence = sequence;
  }

  /** Compare-and-set: nothing is awaited between the check and the change. */
  use(composer: Composer, transcript: string): 'used' | 'changed' | 'refused' {
    return this.#isOpenTo(composer) && composer.sequence !== this.#sequence
      ? 'changed'
      : this.append(composer, transcript);
  }

  /** For when the draft has changed, and the person wants it all the same. */
  append(composer: Composer, transcript: string): 'used' | 'refused' {
    if (!this.#isOpenTo(composer)) return 'refused';
    this.#isSpent = true;
    composer.hear(transcript);
    return 'used';
  }

  #isOpenTo({ id }: Composer): boolean {
    return !this.#isSpent && id === this.#composerId;
  }
}
