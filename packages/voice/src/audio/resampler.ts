import { joinSamples, SAMPLE_RATE, type Samples } from './format.ts';

const ZERO_CROSSINGS = 24;
/** Of the lower Nyquist frequency; leaves the filter room to close before anything can alias. */
const CUTOFF = 0.9;
/** Rates with more distinct offsets than this use the nearest earlier one. */
const MAX_PHASES = 512;

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

/** A Blackman-windowed sinc with unit gain, centred `offset` of a sample after tap `reach - 1`. */
function designFilter(offset: number, reach: number, bandwidth: number): Float32Array {
  const taps = Float32Array.from({ length: 2 * reach }, (_, tap) => {
    const distance = tap - (reach - 1) - offset;
    const angle = Math.PI * distance * bandwidth;
    const edge = (Math.PI * distance) / reach;
    const window = 0.42 + 0.5 * Math.cos(edge) + 0.08 * Math.cos(2 * edge);
    return angle === 0 ? 1 : (window * Math.sin(angle)) / angle;
  });
  const gain = taps.reduce((sum, tap) => sum + tap, 0);
  return taps.map((tap) => tap / gain);
}

/** Converts a stream to 16 kHz. The output does not depend on how the input is chunked. */
export class Resampler {
  readonly #inputRate: number;
  readonly #reach: number;
  readonly #filters: Float32Array[];
  #pending: Samples;
  /** How far the next output lies past an input sample, in 16,000ths. An integer, so it cannot drift. */
  #remainder = 0;

  constructor(inputRate: number) {
    if (!(inputRate >= 1 && Number.isFinite(inputRate))) throw new RangeError('Invalid sample rate');
    this.#inputRate = Math.round(inputRate);
    const bandwidth = CUTOFF * Math.min(1, SAMPLE_RATE / inputRate);
    const phases = Math.min(MAX_PHASES, SAMPLE_RATE / greatestCommonDivisor(this.#inputRate, SAMPLE_RATE));
    this.#reach = Math.ceil(ZERO_CROSSINGS / bandwidth);
    this.#filters = Array.from({ length: phases }, (_, phase) =>
      designFilter(phase / phases, this.#reach, bandwidth),
    );
    this.#pending = new Float32Array(this.#reach - 1);
  }

  push(input: Float32Array): Samples {
    if (this.#inputRate === SAMPLE_RATE) return input.slice();
    const source = joinSamples([this.#pending, input]);
    const width = 2 * this.#reach;
    const room = Math.max(0, (source.length - width + 1) * SAMPLE_RATE - this.#remainder);
    const output = new Float32Array(Math.ceil(room / this.#inputRate));
    let position = this.#remainder;
    for (let index = 0; index < output.length; index++, position += this.#inputRate) {
      output[index] = this.#sampleAt(source, position);
    }
    this.#remainder = position % SAMPLE_RATE;
    this.#pending.fill(0);
    this.#pending = source.slice(Math.floor(position / SAMPLE_RATE));
    source.fill(0);
    return output;
  }

  /** Gives the last samples and forgets the audio it held. Call it once, at the end. */
  flush(): Samples {
    if (this.#inputRate === SAMPLE_RATE) return new Float32Array();
    const output = this.push(new Float32Array(this.#reach));
    this.#pending.fill(0);
    return output;
  }

  #sampleAt(source: Float32Array, position: number): number {
    const first = Math.floor(position / SAMPLE_RATE);
    const filter = this.#filters[Math.floor(((position % SAMPLE_RATE) * this.#filters.length) / SAMPLE_RATE)];
    if (!filter) throw new RangeError('No filter for this phase');
    let sum = 0;
    for (let tap = 0; tap < filter.length; tap++) sum += (filter[tap] ?? 0) * (source[first + tap] ?? 0);
    return sum;
  }
}
