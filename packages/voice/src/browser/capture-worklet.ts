import { FRAME_SAMPLES } from '../audio/format.ts';
import { Resampler } from '../audio/resampler.ts';
import { CAPTURE_PROCESSOR } from './messages.ts';

// TypeScript has no library for the audio worklet's globals.
declare const sampleRate: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: new () => object): void;

class Capture extends AudioWorkletProcessor {
  readonly #resampler = new Resampler(sampleRate);
  #chunk = new Float32Array(FRAME_SAMPLES);
  #filled = 0;

  process(inputs: Float32Array[][]): boolean {
    const input = inputs[0]?.[0];
    if (!input) return true;
    const samples = this.#resampler.push(input);
    for (const sample of samples) {
      this.#chunk[this.#filled++] = sample;
      if (this.#filled < FRAME_SAMPLES) continue;
      this.port.postMessage(this.#chunk, [this.#chunk.buffer]);
      this.#chunk = new Float32Array(FRAME_SAMPLES);
      this.#filled = 0;
    }
    samples.fill(0);
    return true;
  }
}

registerProcessor(CAPTURE_PROCESSOR, Capture);
