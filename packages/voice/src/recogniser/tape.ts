import { FRAME_SAMPLES, joinSamples, peakOf, SAMPLE_RATE, type Samples } from '../audio/format.ts';
import type { Span } from './segmenter.ts';

const PHRASE_PEAK = 0.9;
/** The model stutters on a word that fills its input, and throws on less, so brief phrases get silence around them. */
const SHORTEST_INPUT = 1.2 * SAMPLE_RATE;

/** The audio that may still be needed, in numbered frames. Whatever leaves it is zeroed. */
export class Tape {
  #frames: Samples[] = [];
  #first = 0;
  #partial = new Float32Array(FRAME_SAMPLES);
  #filled = 0;

  /** The number of the frame after the last whole one. */
  get end(): number {
    return this.#first + this.#frames.length;
  }

  get framesHeld(): number {
    return this.#frames.length;
  }

  append(samples: Float32Array): void {
    for (let offset = 0; offset < samples.length;) {
      const part = samples.subarray(offset, offset + FRAME_SAMPLES - this.#filled);
      this.#partial.set(part, this.#filled);
      this.#filled += part.length;
      offset += part.length;
      if (this.#filled === FRAME_SAMPLES) this.completeFrame();
    }
  }

  /** Makes a whole frame of what is left over, with silence. */
  completeFrame(): void {
    if (this.#filled === 0) return;
    this.#frames.push(this.#partial);
    this.#partial = new Float32Array(FRAME_SAMPLES);
    this.#filled = 0;
  }

  frame(number: number): Samples | undefined {
    return this.#frames[number - this.#first];
  }

  /** A copy of the span at a steady loudness, ready for the model. The caller zeroes it. */
  phrase({ start, end }: Span): Samples {
    const frames = this.#frames.slice(start - this.#first, end - this.#first);
    const padding = new Float32Array(Math.max(0, SHORTEST_INPUT - frames.length * FRAME_SAMPLES) / 2);
    const audio = joinSamples([padding, ...frames, padding]);
    const gain = PHRASE_PEAK / (peakOf(audio) || 1);
    audio.forEach((sample, index) => (audio[index] = sample * gain));
    return audio;
  }

  eraseBefore(number: number): void {
    const erased = this.#frames.splice(0, Math.max(0, number - this.#first));
    for (const frame of erased) frame.fill(0);
    this.#first += erased.length;
  }

  erase(): void {
    this.completeFrame();
    this.eraseBefore(this.end);
  }
}
