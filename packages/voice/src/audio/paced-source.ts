import type { AudioSource } from '../turn.ts';
import { SAMPLE_RATE, type Samples } from './format.ts';

const CHUNK_SAMPLES = 1_024;

/** A source that delivers recorded audio no sooner than a microphone would have. */
export function pacedSource(load: (signal: AbortSignal) => Promise<Samples>): AudioSource {
  return (sink, signal) => {
    const play = async (): Promise<void> => {
      const audio = await load(signal);
      const startedAt = performance.now();
      for (let start = 0; start < audio.length && !signal.aborted; start += CHUNK_SAMPLES) {
        const wait = startedAt + (1000 * (start + CHUNK_SAMPLES)) / SAMPLE_RATE - performance.now();
        if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
        sink.onSamples(audio.slice(start, start + CHUNK_SAMPLES));
      }
    };
    play().then(
      () => {
        sink.onEnd();
      },
      () => {
        sink.onEnd('recogniser_failed');
      },
    );
  };
}
