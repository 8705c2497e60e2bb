import { loadRecogniser, type WorkerRecogniser } from '@sayso/voice/browser/index';
import { mayKeep } from '../browser/keeping.ts';

/** The recogniser, which loads while the person is still unlocking. */
class Speech {
  state = $state<'idle' | 'loading' | 'ready' | 'failed'>('idle');
  progress = $state(0);
  #recogniser: Promise<WorkerRecogniser> | undefined;

  load(): Promise<WorkerRecogniser> {
    if (this.#recogniser) return this.#recogniser;
    this.state = 'loading';
    this.progress = 0;
    const loading = loadRecogniser({
      modelsUrl: 'models/',
      isCached: mayKeep(),
      onProgress: (fraction) => (this.progress = fraction),
    });
    loading.then(
      () => (this.state = 'ready'),
      () => {
        this.forget();
      },
    );
    return (this.#recogniser = loading);
  }

  /** The next `load` starts afresh. */
  forget(): void {
    this.#recogniser = undefined;
    this.state = 'failed';
  }
}

export const speech = new Speech();
