import { peakOf, type Samples } from './format.ts';

const TARGET_PEAK = 0.5;
const MAX_GAIN = 300;
/** Per frame: about 45 dB a second, so that a whisper soon after a slammed door is still heard. */
const PEAK_DECAY = 0.85;
/** A high-pass at about 13 Hz. */
const OFFSET_TRACKING = 0.005;

/** Evens out loudness frame by frame, because the voice detector is deaf to very quiet speech. */
export class Leveller {
  #offset: number | undefined;
  #peak = 0;

  /** Removes a cheap microphone's constant offset, in place; it would pass for loudness. */
  centre(frame: Samples): void {
    // One NaN would otherwise stay in this filter, and in the detector, for good.
    frame.forEach((sample, index) => (frame[index] = Number.isFinite(sample) ? sample : 0));
    let offset = this.#offset ?? frame.reduce((sum, sample) => sum + sample, 0) / frame.length;
    frame.forEach((sample, index) => {
      offset += (sample - offset) * OFFSET_TRACKING;
      frame[index] = sample - offset;
    });
    this.#offset = offset;
  }

  amplified(frame: Samples): Samples {
    this.#peak = Math.max(peakOf(frame), this.#peak * PEAK_DECAY);
    const gain = Math.min(MAX_GAIN, TARGET_PEAK / this.#peak);
    return frame.map((sample) => sample * gain);
  }
}
