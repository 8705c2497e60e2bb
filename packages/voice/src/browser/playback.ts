import { ANSWER_BYTES_PER_SECOND, MAX_ANSWER_SECONDS } from '@sayso/protocol/limits';
import type { Samples } from '../audio/format.ts';
import { decodePcm } from '../audio/pcm.ts';

const RATE = ANSWER_BYTES_PER_SECOND / 2;
/** Room for the audio thread to take a buffer before it is due. */
const LEAD_FRAMES = 0.05 * RATE;

/** Plays one answer without gaps. Until it is told to play it opens no device, and the audio waits in memory. */
export class Playback {
  readonly #waiting: Samples[] = [];
  #room = MAX_ANSWER_SECONDS * RATE;
  #context: AudioContext | undefined;
  /** Whole frames, so that rounding cannot open a gap. */
  #nextFrame = 0;
  readonly #playing = new Set<AudioBufferSourceNode>();
  #isComplete = false;

  constructor(private readonly onChange: (isPlaying: boolean) => void) {}

  /** Unmutes, starting from whatever has not been played. */
  play(): void {
    if (this.#room < 0) return;
    this.#context ??= new AudioContext({ sampleRate: RATE });
    // It rejects only if the answer is stopped first.
    this.#context.resume().catch(() => undefined);
    for (const samples of this.#waiting.splice(0)) this.#schedule(this.#context, samples);
    this.#settle();
  }

  add(pcm: string): void {
    const samples = decodePcm(pcm);
    if ((this.#room -= samples.length) < 0) return;
    if (this.#context) this.#schedule(this.#context, samples);
    else this.#waiting.push(samples);
    this.#settle();
  }

  /** No more is coming. What is scheduled plays to its end. */
  complete(): void {
    this.#isComplete = true;
    this.#settle();
  }

  /** Pauses. `play` carries on from the same place. */
  mute(): void {
    this.#context?.suspend().catch(() => undefined);
  }

  /** Silences it for good, and releases the device and the audio. */
  stop(): void {
    this.#room = -1;
    for (const samples of this.#waiting.splice(0)) samples.fill(0);
    void this.#context?.close();
    this.#context = undefined;
    this.#playing.clear();
    this.#settle();
  }

  #schedule(context: AudioContext, samples: Samples): void {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
    buffer.copyToChannel(samples, 0);
    samples.fill(0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = (): void => {
      this.#playing.delete(source);
      this.#settle();
    };
    const now = Math.ceil(context.currentTime * RATE);
    const start = this.#nextFrame > now ? this.#nextFrame : now + LEAD_FRAMES;
    source.start(start / RATE);
    this.#nextFrame = start + buffer.length;
    this.#playing.add(source);
  }

  #settle(): void {
    const context = this.#context;
    if (context && this.#isComplete && this.#playing.size === 0) {
      this.#context = undefined;
      // The last of the sound is still on its way to the speaker.
      const lingering = 1000 * (context.baseLatency + (context.outputLatency || 0));
      setTimeout(() => void context.close(), lingering);
    }
    this.onChange(this.#playing.size > 0);
  }
}
