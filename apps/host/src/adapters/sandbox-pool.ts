import type { GuestCall, Sandbox, StopClock } from '@sayso/connectors/sandbox/contract';
import { badModule, checkMessageSize, checkModuleSize, overTime } from '@sayso/connectors/sandbox/failures';
import { MAX_CLOCK_STOPS } from '@sayso/connectors/sandbox/limits';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import { systemClock } from './clock.ts';
import type { Job } from './sandbox-messages.ts';
import { SandboxThread } from './sandbox-thread.ts';
import { RunTimer } from '@sayso/connectors/sandbox/run-timer';

export const MAX_RUNNING = 4;
/** Guests that wait for a person keep their threads, but do not count as running. */
export const MAX_PARKED = 4;
export const MAX_QUEUED = 64;
export const IDLE_SECONDS = 30;

interface Run {
  readonly job: Job;
  readonly wasm: Uint8Array;
  readonly onHostCall?: GuestCall['onHostCall'];
  readonly ended: AbortController;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
  thread?: SandboxThread;
}

/** Runs guests in worker threads, so that the host's own thread never parses, compiles or runs their code. */
export class WorkerSandbox implements Sandbox {
  readonly #queued = new Set<Run>();
  readonly #running = new Set<Run>();
  readonly #parked = new Set<Run>();
  readonly #idle: { thread: SandboxThread; retirement: NodeJS.Timeout }[] = [];
  #closed = false;

  constructor(
    private readonly script = new URL('sandbox-worker.js', import.meta.url),
    private readonly clock = systemClock,
  ) {}

  async inspect(wasm: Uint8Array, sha256: string): Promise<readonly string[]> {
    try {
      return (await this.#submit({ sha256 }, wasm)) as readonly string[];
    } catch (error) {
      if (hasCode(error, 'over_time') || hasCode(error, 'over_memory'))
        throw badModule('takes too much time or memory to compile');
      throw error;
    }
  }

  async run(call: GuestCall): Promise<string> {
    const { wasm, sha256, action, input, wired } = call;
    checkMessageSize("connector's input", Buffer.byteLength(input));
    return (await this.#submit({ sha256, task: { action, input, wired } }, wasm, call)) as string;
  }

  async close(): Promise<void> {
    this.#closed = true;
    const runs = [...this.#queued, ...this.#running, ...this.#parked];
    const idle = this.#idle.splice(0);
    for (const { retirement } of idle) clearTimeout(retirement);
    await Promise.all([
      ...runs.map((run) => this.#kill(run, closed())),
      ...idle.map(({ thread }) => thread.kill()),
    ]);
  }

  async #submit(job: Job, wasm: Uint8Array, call?: GuestCall): Promise<unknown> {
    call?.signal.throwIfAborted();
    checkModuleSize(wasm);
    if (this.#closed) throw closed();
    if (this.#queued.size >= MAX_QUEUED)
      throw new SaysoError('busy', 'Too many connectors are waiting to run.');
    let abort = (): void => undefined;
    try {
      return await new Promise((resolve, reject) => {
        const onHostCall = call?.onHostCall.bind(call);
        const run: Run = { job, wasm, onHostCall, ended: new AbortController(), resolve, reject };
        abort = () => void this.#kill(run, call?.signal.reason);
        call?.signal.addEventListener('abort', abort);
        this.#queued.add(run);
        this.#admit();
      });
    } finally {
      call?.signal.removeEventListener('abort', abort);
    }
  }

  #admit(): void {
    for (const run of this.#queued) {
      if (this.#running.size >= MAX_RUNNING) return;
      this.#queued.delete(run);
      this.#running.add(run);
      void this.#execute(run);
    }
  }

  async #execute(run: Run): Promise<void> {
    const timer = new RunTimer(this.clock, () => void this.#kill(run, overTime()));
    const context = { stopClock: this.#clockStopper(run, timer), ended: run.ended.signal };
    try {
      const thread = (run.thread = this.#takeThread());
      timer.start();
      const outcome = await thread.perform(run.job, async (question) => {
        // Posting a view would copy the whole buffer behind it.
        if (question.kind === 'module') return new Uint8Array(run.wasm);
        const answer = (await run.onHostCall?.(question.name, question.request, context)) ?? '';
        checkMessageSize('answer to the connector', Buffer.byteLength(answer));
        return answer;
      });
      // SECURITY: a stack can overflow between a question and its answer, which the next guest would then take.
      if (outcome.kind === 'done' || outcome.code !== 'over_memory') {
        run.thread = undefined;
        this.#rest(thread);
      }
      if (outcome.kind === 'failed') throw new SaysoError(outcome.code, outcome.message);
      run.resolve(outcome.result);
    } catch (reason) {
      timer.stop();
      // A dying thread keeps its place, so that killing guests cannot pile threads up.
      await this.#kill(run, reason);
    } finally {
      timer.stop();
      this.#running.delete(run);
      this.#parked.delete(run);
      this.#admit();
    }
  }

  #clockStopper(run: Run, timer: RunTimer): StopClock {
    const open = new Set<symbol>();
    let stops = 0;
    const refuse = (error: SaysoError): never => {
      void this.#kill(run, error);
      throw error;
    };
    return () => {
      if (!run.thread?.alive) return () => undefined;
      if (++stops > MAX_CLOCK_STOPS) refuse(overTime(`${MAX_CLOCK_STOPS} waits for approval`));
      if (open.size === 0 && this.#parked.size >= MAX_PARKED)
        refuse(new SaysoError('busy', 'Too many connectors are waiting for approval.'));
      const stop = Symbol();
      open.add(stop);
      timer.stop();
      this.#running.delete(run);
      this.#parked.add(run);
      this.#admit();
      return () => {
        if (!open.delete(stop) || open.size > 0 || !run.thread?.alive) return;
        this.#parked.delete(run);
        this.#running.add(run);
        timer.start();
      };
    };
  }

  async #kill(run: Run, reason: unknown): Promise<void> {
    this.#queued.delete(run);
    run.reject(reason);
    const gone = run.thread?.kill(reason);
    run.ended.abort(reason);
    await gone;
  }

  /** The thread that worked last is the likeliest to hold the module. */
  #takeThread(): SandboxThread {
    for (let idle = this.#idle.pop(); idle; idle = this.#idle.pop()) {
      clearTimeout(idle.retirement);
      if (idle.thread.alive) return idle.thread;
    }
    return new SandboxThread(this.script);
  }

  #rest(thread: SandboxThread): void {
    if (this.#closed || this.#idle.length >= MAX_RUNNING) {
      void thread.kill();
      return;
    }
    // Not the run's clock, whose timers keep the process alive. Every wait is as long, so the oldest is due.
    const retirement = setTimeout(() => void this.#idle.shift()?.thread.kill(), IDLE_SECONDS * 1000).unref();
    this.#idle.push({ thread, retirement });
  }
}

function closed(): SaysoError {
  return new SaysoError('cancelled', 'The sandbox is closed.');
}
