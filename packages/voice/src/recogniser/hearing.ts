import { energyOf } from '../audio/format.ts';
import { Leveller } from '../audio/leveller.ts';
import type { VoiceDetector } from '../models/silero.ts';
import { Segmenter, type Pace, type Span } from './segmenter.ts';
import { Tape } from './tape.ts';

/** Finds the phrases in a stream of audio. */
export class Hearing {
  readonly tape = new Tape();
  readonly segmenter: Segmenter;
  /** Complete phrases that have not been decoded, oldest first. */
  readonly phrases: Span[] = [];
  readonly #leveller = new Leveller();
  readonly #detector: VoiceDetector;
  #nextFrame = 0;

  constructor(detector: VoiceDetector, pace: Pace) {
    this.segmenter = new Segmenter(pace);
    this.#detector = detector;
  }

  get isBehind(): boolean {
    return this.#nextFrame < this.tape.end;
  }

  /** Judges new frames, stopping early at a complete phrase so that a backlog gives text as it clears. */
  async catchUp(): Promise<void> {
    while (this.phrases.length === 0) {
      const frame = this.tape.frame(this.#nextFrame);
      if (!frame) return;
      this.#nextFrame++;
      this.#leveller.centre(frame);
      const amplified = this.#leveller.amplified(frame);
      const speechProbability = await this.#detector.hear(amplified).finally(() => amplified.fill(0));
      const phrase = this.segmenter.add({ speechProbability, energy: energyOf(frame) });
      if (phrase) this.phrases.push(phrase);
    }
  }

  closePhrase(): void {
    const phrase = this.segmenter.close();
    if (phrase) this.phrases.push(phrase);
  }

  eraseUnneeded(): void {
    this.tape.eraseBefore(this.phrases[0]?.start ?? this.segmenter.firstNeededFrame);
  }

  erase(): void {
    this.tape.erase();
    this.#detector.forget();
  }
}
