import { joinSamples, type Samples } from '../audio/format.ts';
import { pacedSource } from '../audio/paced-source.ts';
import type { Recogniser, Turn, TurnListener } from '../turn-types.ts';
import { VoiceTurn, type AudioSink, type AudioSource } from '../turn.ts';
import { microphone } from './microphone.ts';

export type { Recogniser, Turn, TurnListener, TurnProblem, TurnState } from '../turn-types.ts';
export { loadRecogniser, type WorkerRecogniser } from './worker-recogniser.ts';

/** A screen that locks itself would end the recording. */
async function keepAwake(signal: AbortSignal): Promise<void> {
  const lock = await navigator.wakeLock.request('screen');
  if (signal.aborted) await lock.release();
  else signal.addEventListener('abort', () => void lock.release());
}

/** Runs a source only while the page can be seen, and keeps the screen on meanwhile. */
function whileVisible(source: AudioSource): AudioSource {
  return (sink, signal) => {
    const end = (): void => {
      sink.onEnd();
    };
    const endIfHidden = (): void => {
      if (document.visibilityState === 'hidden') end();
    };
    addEventListener('pagehide', end, { signal });
    document.addEventListener('visibilitychange', endIfHidden, { signal });
    endIfHidden();
    if (signal.aborted) return;
    // Browsers refuse on a low battery, and some have no wake lock. Recording works without it.
    keepAwake(signal).catch(() => undefined);
    source(sink, signal);
  };
}

export const liveMicrophone = whileVisible(microphone);

async function fetchWav(url: string, signal: AbortSignal): Promise<Samples> {
  const [{ readWav }, response] = await Promise.all([import('../audio/wav.ts'), fetch(url, { signal })]);
  const chunks: Samples[] = [];
  for await (const chunk of readWav([new Uint8Array(await response.arrayBuffer())])) chunks.push(chunk);
  return joinSamples(chunks);
}

/** Call it from the Record gesture. The microphone opens once the recogniser is ready. */
export function startDictation(
  recogniser: Promise<Recogniser>,
  listener: TurnListener,
  onStream?: AudioSink['onStream'],
): Turn {
  return new VoiceTurn((sink, signal) => liveMicrophone({ ...sink, onStream }, signal), recogniser, listener);
}

/** Feeds a WAV file to the recogniser at speaking pace, silently and with no microphone. */
export function startSample(recogniser: Promise<Recogniser>, wavUrl: string, listener: TurnListener): Turn {
  return new VoiceTurn(whileVisible(pacedSource((signal) => fetchWav(wavUrl, signal))), recogniser, listener);
}
