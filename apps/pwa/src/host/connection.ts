import type { Call, CallInput, CallResult, HostEvent, HostMessage } from '@sayso/protocol';

import { SaysoError } from '@sayso/protocol/errors';
import { openPipe, type Pipe } from './pipe.ts';
import { errorFrom } from '@sayso/protocol/failure';

/** Half of what the host allows. A stalled host then fills this instead of ending the session when it wakes. */
const MAX_WAITING_CALLS = 16;

export interface ConnectionListener {
  onEvent(event: HostEvent): void;
  onEnd(why: 'locked' | 'lost'): void;
}

/** This page's session with the host. It ends with the socket, and only unlocking makes another. */
export class Connection {
  listener: ConnectionListener | undefined;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: SaysoError): void }>();
  #sequence = 0;

  #pipe: Pipe | undefined;

  static async open(token: string): Promise<Connection> {
    const connection = new Connection();
    connection.#pipe = await openPipe(token, {
      onMessage: (message) => connection.#receive(message),
      onEnd(why) {
        connection.#end();
        connection.listener?.onEnd(why);
      },
    });
    return connection;
  }

  get isOpen(): boolean {
    return this.#pipe !== undefined;
  }

  call<C extends Call>(call: C, input: CallInput<C>): Promise<CallResult<C>> {
    if (!this.#pipe || this.#waiting.size >= MAX_WAITING_CALLS)
      return Promise.reject(new SaysoError('unreachable'));
    const sequence = ++this.#sequence;
    this.#pipe.send({ sequence, call, input });
    return new Promise((resolve, reject) => this.#waiting.set(sequence, { resolve, reject }));
  }

  close(): void {
    this.listener = undefined;
    this.#pipe?.close();
    this.#end();
  }

  #end(): void {
    this.#pipe = undefined;
    for (const call of this.#waiting.values()) call.reject(new SaysoError('unreachable'));
    this.#waiting.clear();
  }

  #receive(message: HostMessage): void {
    if ('event' in message) {
      this.listener?.onEvent(message);
      return;
    }
    const call = this.#waiting.get(message.sequence);
    this.#waiting.delete(message.sequence);
    if ('failure' in message) call?.reject(errorFrom(message.failure));
    else call?.resolve(message.result);
  }
}
