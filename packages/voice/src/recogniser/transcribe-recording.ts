import type { Samples } from '../audio/format.ts';
import type { SpeechModels } from '../models/load-models.ts';
import { Transcriber } from './transcriber.ts';

export interface Transcript {
  text: string;
  /** False if some speech could not be decoded. `text` then holds the rest. */
  isComplete: boolean;
}

/** Transcribes 16 kHz audio of any length as fast as possible, reading no further ahead than it must. */
export async function transcribeRecording(
  models: SpeechModels,
  chunks: AsyncIterable<Samples> | Iterable<Samples>,
): Promise<Transcript> {
  const phrases: string[] = [];
  let isComplete = true;
  const ignore = (): void => undefined;
  const transcriber = new Transcriber(
    models,
    {
      onPhrase: (text) => phrases.push(text),
      onPhraseLost: () => (isComplete = false),
      onEnd: (outcome) => (isComplete &&= outcome === 'finished'),
      onProvisional: ignore,
      onOverloaded: ignore,
      onHeardEnough: ignore,
    },
    'recorded',
  );
  try {
    for await (const chunk of chunks) {
      transcriber.push(chunk);
      await transcriber.idle();
    }
  } finally {
    transcriber.end();
    await transcriber.idle();
  }
  return { text: phrases.join(' '), isComplete };
}
