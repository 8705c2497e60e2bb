import { SaysoError } from '@sayso/protocol/errors';
import type { Recogniser, Transcription, TranscriptionListener } from '../turn-types.ts';
import type { Report, Request, TranscriptionReport } from './messages.ts';
import { startWorker } from './start-worker.ts';
import type { Samples } from '../audio/format.ts';
import type { Transcript } from '../recogniser/transcribe-recording.ts';

const LOAD_PROBLEMS = {
  damaged: 'A speech file arrived damaged, so it was not used. You can still type. Try again.',
  unreachable: 'The speech files could not be fetched. You can still type. Try again.',
  internal: 'Speech recognition could not start in this browser. You can still type.',
};

function deliver(report: TranscriptionReport, listener: TranscriptionListener): void {
  switch (report.type) {
    case 'provisional':
      listener.onProvisional(report.text);
      break;
    case 'phrase':
      listener.onPhrase(report.text);
      break;
    case 'phrase_lost':
      listener.onPhraseLost();
      break;
    case 'overloaded':
      listener.onOverloaded();
      break;
    case 'heard_enough':
      listener.onHeardEnough();
      break;
    case 'finished':
    case 'failed':
      listener.onEnd(report.type);
      break;
  }
}

export class WorkerRecogniser implements Recogniser {
  readonly #worker: Worker;
  readonly #listeners = new Map<number, TranscriptionListener>();
  #nextId = 0;
  #hasCrashed = false;

  constructor(worker: Worker) {
    this.#worker = worker;
    worker.onmessage = ({ data: report }: MessageEvent<TranscriptionReport>): void => {
      const listener = this.#listeners.get(report.id);
      if (report.type === 'finished' || report.type === 'failed') this.#listeners.delete(report.id);
      if (listener) deliver(report, listener);
    };
    worker.onerror = (): void => {
      this.#hasCrashed = true;
      worker.terminate();
      for (const listener of this.#listeners.values()) listener.onEnd('failed');
      this.#listeners.clear();
    };
  }

  /** A whole recording, as fast as it can be read. Rejects if `chunks` does. */
  transcribe(chunks: AsyncIterator<Samples>): Promise<Transcript> {
    const { port1, port2 } = new MessageChannel();
    return new Promise<Transcript>((resolve, reject) => {
      const crashed = (): void => reject(new SaysoError('internal', LOAD_PROBLEMS.internal));
      if (this.#hasCrashed) crashed();
      this.#worker.addEventListener('error', crashed, { once: true });
      port1.onmessage = ({ data }: MessageEvent<Transcript | null>): void => {
        if (data) resolve(data);
        else chunks.next().then(({ value }) => port1.postMessage(value ?? null), reject);
      };
      this.#worker.postMessage({ type: 'recording', port: port2 } satisfies Request, [port2]);
    }).finally(() => {
      port1.postMessage(null);
      port1.close();
    });
  }

  open(listener: TranscriptionListener): Transcription {
    if (this.#hasCrashed) throw new SaysoError('internal', LOAD_PROBLEMS.internal);
    const id = this.#nextId++;
    const send = (request: Request, transfer: Transferable[] = []): void => {
      this.#worker.postMessage(request, transfer);
    };
    this.#listeners.set(id, listener);
    send({ type: 'open', id });
    return {
      push(samples) {
        send({ type: 'audio', id, samples }, [samples.buffer]);
      },
      release() {
        send({ type: 'release', id });
      },
      end() {
        send({ type: 'end', id });
      },
    };
  }
}

export interface LoadOptions {
  modelsUrl: string;
  /** Whether the models may be kept in Cache Storage. */
  isCached: boolean;
  onProgress(fraction: number): void;
}

/** Rejects with `unreachable`, `damaged` or `internal`. Call it again to retry, or after 'recogniser_failed'. */
export function loadRecogniser(options: LoadOptions): Promise<WorkerRecogniser> {
  return new Promise((resolve, reject) => {
    const worker = startWorker();
    const fail = (code: keyof typeof LOAD_PROBLEMS): void => {
      worker.terminate();
      reject(new SaysoError(code, LOAD_PROBLEMS[code]));
    };
    worker.onerror = (event): void => {
      // A script that never arrived gives a bare event; one that threw gives an ErrorEvent.
      fail(event instanceof ErrorEvent ? 'internal' : 'unreachable');
    };
    worker.onmessage = ({ data: report }: MessageEvent<Report>): void => {
      if (report.type === 'progress') options.onProgress(report.fraction);
      if (report.type === 'load_failed') fail(report.code);
      if (report.type !== 'ready') return;
      resolve(new WorkerRecogniser(worker));
      options.onProgress(1);
    };
    const modelsUrl = new URL(options.modelsUrl, location.href).href;
    worker.postMessage({ type: 'load', modelsUrl, isCached: options.isCached } satisfies Request);
  });
}
