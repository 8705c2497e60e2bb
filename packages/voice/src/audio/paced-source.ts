import type { AudioSource } from '../turn.ts';
import { FRAME_SAMPLES, SAMPLE_RATE, type Samples } from './format.ts';

/** A source that delivers recorded audio no sooner than a microphone would have. */
export function pacedSource(load: (signal: AbortSignal) => Promise<Samples>): AudioSource {
  return (sink, signal) => {
    const play = async (): Promise<void> => {
      const audio = await load(signal);
      const startedAt = performance.now();
      for (let start = 0; start < audio.length && !signal.aborted; start += FRAME_SAMPLES) {
        const wait = startedAt + (1000 * (start + FRAME_SAMPLES)) / SAMPLE_RATE - performance.now();
        if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
        sink.onSamples(audio.slice(start, start + FRAME_SAMPLES));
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
