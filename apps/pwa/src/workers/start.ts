import { SaysoError } from '@sayso/protocol/errors';
import { wrap, type Remote } from 'comlink';
import { ownScript } from '../browser/script-url.ts';
import { carryFailures } from './failures.ts';

carryFailures();

/** One of the app's workers. A call to it fails, rather than hangs, once it has crashed or been stopped. */
export class Helper<Api> {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #waiting = new Set<(error: SaysoError) => void>();
  #ended: SaysoError | undefined;

  constructor(url: string, signal?: AbortSignal) {
    signal?.throwIfAborted();
    this.#worker = new Worker(ownScript(url), { type: 'module' });
    this.#api = wrap<Api>(this.#worker);
    this.#worker.onerror = () => this.stop(new SaysoError('internal'));
    signal?.addEventListener('abort', () => this.stop());
  }

  get hasEnded(): boolean {
    return this.#ended !== undefined;
  }

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    if (this.#ended) return Promise.reject(this.#ended);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      void use(this.#api)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  stop(reason = new SaysoError('cancelled')): void {
    this.#ended ??= reason;
    this.#worker.terminate();
    for (const fail of this.#waiting) fail(reason);
  }
}
