import type { AgentMessage, Order, ToolCall } from '@sayso/protocol/agent-wire';
import { SaysoError, type ErrorCode } from '@sayso/protocol/errors';
import type { AgentConnection, ConnectionOptions } from '../../../host/src/adapters/agent-connection.ts';

const RETRY_MS = 2000;
const MAX_CALLS = 8;
/** A host that is alive says at once that a person is deciding. */
const ACKNOWLEDGE_MS = 5000;
/** Longer than any approval may wait, so it only ends a wait on a host that has hung. */
const DECIDE_MS = 11 * 60_000;

/** Nobody saw the request, so repeating it bothers nobody. */
const UNSEEN: readonly ErrorCode[] = ['unreachable', 'locked', 'no_app', 'no_passkey'];

export type Connection = Pick<AgentConnection, 'admitted' | 'closed' | 'ask' | 'tell' | 'close'>;

export interface Listener {
  onAdmitted(): void;
  obey(order: Order & { readonly order: number }): Promise<boolean>;
}

function abortion(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason as Error));
  });
}

/** Keeps a connection to Sayso. After a person's no, it asks again only when a tool call needs it to. */
export class Link {
  #connection: Connection | undefined;
  #retry: NodeJS.Timeout | undefined;
  #isStopped = false;
  #calls = 0;

  constructor(
    private readonly connect: (options: ConnectionOptions) => Connection,
    private readonly listener: Listener,
  ) {}

  start(): void {
    try {
      this.#open();
    } catch {
      // The next tool call is denied with the reason. Throwing here would stop DSH.
      this.#retry = setTimeout(() => this.start(), RETRY_MS).unref();
    }
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#retry);
    this.#connection?.close();
  }

  tell(message: AgentMessage): void {
    this.#connection?.tell(message);
  }

  /** Resolves only if Sayso approved this call. */
  async ask(call: ToolCall, withdrawn?: AbortSignal): Promise<void> {
    if (this.#isStopped) throw new SaysoError('cancelled', 'The plugin was unloaded.');
    if (this.#calls >= MAX_CALLS) throw new SaysoError('busy', 'Too many calls are waiting already.');
    const connection = this.#open();
    const late = new AbortController();
    const signal = AbortSignal.any(withdrawn ? [withdrawn, late.signal] : [late.signal]);
    let deadline: NodeJS.Timeout | undefined;
    const allow = (milliseconds: number): void => {
      clearTimeout(deadline);
      deadline = setTimeout(
        () => late.abort(new SaysoError('timed_out', 'Sayso did not answer in time.')),
        milliseconds,
      );
    };
    this.#calls++;
    try {
      allow(DECIDE_MS);
      if (!(await Promise.race([connection.admitted, abortion(signal)]))) throw await connection.closed;
      allow(ACKNOWLEDGE_MS);
      await connection.ask(call, { signal, onWaiting: () => allow(DECIDE_MS) });
    } catch (error) {
      throw late.signal.aborted ? late.signal.reason : error;
    } finally {
      clearTimeout(deadline);
      this.#calls--;
    }
  }

  #open(): Connection {
    if (this.#connection) return this.#connection;
    const connection = this.connect({
      name: 'DSH',
      scope: 'gate',
      onOrder: (order) => {
        void this.listener
          .obey(order)
          .then((isDone) => connection.tell({ call: 'answer', order: order.order, isDone }));
      },
    });
    clearTimeout(this.#retry);
    this.#connection = connection;
    void connection.admitted.then((isAdmitted) => isAdmitted && this.listener.onAdmitted());
    void connection.closed.then(({ code }) => {
      this.#connection = undefined;
      if (UNSEEN.includes(code) && !this.#isStopped)
        this.#retry = setTimeout(() => this.start(), RETRY_MS).unref();
    });
    return connection;
  }
}
