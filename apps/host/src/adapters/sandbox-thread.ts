import { MessageChannel, Worker } from 'node:worker_threads';
import { overMemory } from '@sayso/connectors/sandbox/failures';
import { SaysoError } from '@sayso/protocol/errors';
import { ANSWERED, type Job, type Outcome, type Question, type WorkerSetup } from './sandbox-messages.ts';

const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 16, stackSizeMb: 2 };

type Answer = (question: Question) => Promise<string | Uint8Array>;

/** One worker, doing one job at a time. */
export class SandboxThread {
  readonly #worker: Worker;
  readonly #answers = new MessageChannel();
  readonly #bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #job: { answer: Answer; resolve(outcome: Outcome): void; reject(reason: unknown): void } | undefined;
  #alive = true;

  constructor(script: URL) {
    this.#worker = new Worker(script, {
      workerData: { answers: this.#answers.port2, bell: this.#bell } satisfies WorkerSetup,
      transferList: [this.#answers.port2],
      resourceLimits: RESOURCE_LIMITS,
      env: {},
      execArgv: [],
    });
    this.#worker.on('message', (message: Question | Outcome) => this.#receive(message));
    this.#worker.on('error', (error: NodeJS.ErrnoException) => {
      void this.kill(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? overMemory("its worker's heap") : undefined);
    });
    this.#worker.on('exit', () => void this.kill());
  }

  get alive(): boolean {
    return this.#alive;
  }

  /** Rejects only when the thread is killed, which a rejection from `answer` does. */
  perform(job: Job, answer: Answer): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#job = { answer, resolve, reject };
      this.#worker.ref();
      this.#worker.postMessage(job);
    });
  }

  /** The job is rejected at once. The promise waits for the thread to go. */
  async kill(reason: unknown = new SaysoError('internal', 'The sandbox stopped.')): Promise<void> {
    this.#alive = false;
    this.#job?.reject(reason);
    this.#job = undefined;
    await this.#worker.terminate();
  }

  #receive(message: Question | Outcome): void {
    const job = this.#job;
    // A killed guest's last request may still be on its way.
    if (!job) return;
    if (message.kind === 'done' || message.kind === 'failed') {
      this.#job = undefined;
      this.#worker.unref();
      job.resolve(message);
      return;
    }
    job
      .answer(message)
      .then((answer) => {
        if (!this.#alive) return;
        this.#answers.port1.postMessage(answer);
        Atomics.store(this.#bell, 0, ANSWERED);
        Atomics.notify(this.#bell, 0);
      })
      .catch((reason: unknown) => this.kill(reason));
  }
}
