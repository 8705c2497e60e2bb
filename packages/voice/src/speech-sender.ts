import { MAX_CHUNK_BYTES, MAX_SPEECH_SECONDS } from '@sayso/protocol/limits';
import { SAMPLE_RATE, type Samples } from './audio/format.ts';
import { encodePcm } from './audio/pcm.ts';

const CHUNK_SAMPLES = MAX_CHUNK_BYTES / 2;

/** Cuts a microphone's samples into chunks, and sends each once the last was taken. It holds one turn at most. */
export class SpeechSender {
  readonly #chunk = new Float32Array(CHUNK_SAMPLES);
  #samples = 0;
  #chunks = 0;
  #sent: Promise<void> = Promise.resolve();

  constructor(
    private readonly send: (index: number, pcm: string) => Promise<void>,
    readonly maxSeconds = MAX_SPEECH_SECONDS,
  ) {}

  get seconds(): number {
    return this.#samples / SAMPLE_RATE;
  }

  get isFull(): boolean {
    return this.#samples >= this.maxSeconds * SAMPLE_RATE;
  }

  /** Zeroes `samples`. */
  push(samples: Samples): void {
    for (const sample of samples.subarray(0, this.maxSeconds * SAMPLE_RATE - this.#samples)) {
      this.#chunk[this.#samples++ % CHUNK_SAMPLES] = sample;
      if (this.#samples % CHUNK_SAMPLES === 0) this.#queue(CHUNK_SAMPLES);
    }
    samples.fill(0);
  }

  /** Resolves when everything has been sent. After one failure, nothing more is. */
  finish(): Promise<void> {
    if (this.#samples % CHUNK_SAMPLES > 0) this.#queue(this.#samples % CHUNK_SAMPLES);
    return this.#sent;
  }

  #queue(length: number): void {
    const [index, pcm] = [this.#chunks++, encodePcm(this.#chunk.subarray(0, length))];
    this.#chunk.fill(0);
    this.#sent = this.#sent.then(() => this.send(index, pcm));
    // `finish` reports it.
    this.#sent.catch(() => undefined);
  }
}
