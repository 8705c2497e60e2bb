import { hasCode } from '@sayso/protocol/errors';
import { SAMPLE_RATE, type Samples } from '../audio/format.ts';
import { loadModels, type SpeechModels } from '../models/load-models.ts';
import { Transcriber } from '../recogniser/transcriber.ts';
import type { Report, Request } from './messages.ts';
import { openModelCache } from './model-cache.ts';
import { transcribeRecording } from '../recogniser/transcribe-recording.ts';

/** The rest of the bar stands for starting the models. */
const DOWNLOAD_PERCENT = 90;

const transcribers = new Map<number, Transcriber>();
let models: SpeechModels | undefined;

function report(message: Report): void {
  postMessage(message);
}

async function load(modelsUrl: string, isCached: boolean): Promise<void> {
  let shownPercent = 0;
  const onProgress = (fraction: number): void => {
    const percent = Math.floor(fraction * DOWNLOAD_PERCENT);
    if (percent > shownPercent) report({ type: 'progress', fraction: percent / 100 });
    shownPercent = percent;
  };
  try {
    models = await loadModels(await openModelCache(modelsUrl, onProgress, isCached));
    // The first decode is slow while the engine compiles; better now than on someone's first words.
    await models.decode(new Float32Array(SAMPLE_RATE / 2));
    report({ type: 'ready' });
  } catch (error) {
    const code = (['damaged', 'unreachable'] as const).find((known) => hasCode(error, known));
    report({ type: 'load_failed', code: code ?? 'internal' });
  }
}

function open(id: number, loaded: SpeechModels): Transcriber {
  return new Transcriber(
    loaded,
    {
      onProvisional(text) {
        report({ type: 'provisional', id, text });
      },
      onPhrase(text) {
        report({ type: 'phrase', id, text });
      },
      onPhraseLost() {
        report({ type: 'phrase_lost', id });
      },
      onOverloaded() {
        report({ type: 'overloaded', id });
      },
      onHeardEnough() {
        report({ type: 'heard_enough', id });
      },
      onEnd(outcome) {
        transcribers.delete(id);
        report({ type: outcome, id });
      },
    },
    'live',
  );
}

/** Asks the page for each chunk, so that a long file is never held whole. */
async function* pulledFrom(port: MessagePort): AsyncGenerator<Samples> {
  for (;;) {
    port.postMessage(null);
    const { data } = await new Promise<MessageEvent<Samples | null>>((resolve) => (port.onmessage = resolve));
    if (!data) return;
    yield data;
  }
}

async function transcribe(port: MessagePort): Promise<void> {
  const transcript = models && (await transcribeRecording(models, pulledFrom(port)).catch(() => undefined));
  port.postMessage(transcript ?? { text: '', isComplete: false });
}

addEventListener('message', ({ data: request }: MessageEvent<Request>) => {
  switch (request.type) {
    case 'load':
      void load(request.modelsUrl, request.isCached);
      break;
    case 'open':
      if (models) transcribers.set(request.id, open(request.id, models));
      else report({ type: 'failed', id: request.id });
      break;
    case 'recording':
      void transcribe(request.port);
      break;
    case 'audio':
      transcribers.get(request.id)?.push(request.samples);
      request.samples.fill(0);
      break;
    case 'release':
      transcribers.get(request.id)?.release();
      break;
    case 'end':
      transcribers.get(request.id)?.end();
      break;
  }
});
