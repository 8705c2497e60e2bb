import type { Call, CallInput, CallResult, HostEvent, HostMessage } from '@sayso/protocol';
import { CLOSE_LOCKED, CLOSE_REFUSED } from '@sayso/protocol/close-codes';
import { SaysoError } from '@sayso/protocol/errors';
import { errorFrom } from './post.ts';
import { decodeFrame, encodeFrame } from '@sayso/protocol/frames';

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

  private constructor(private readonly socket: WebSocket) {
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.#receive(decodeFrame(typeof data === 'string' ? data : new Uint8Array(data)) as HostMessage);
    };
    socket.onclose = ({ code }) => {
      this.#failWaiting();
      this.listener?.onEnd(code === CLOSE_LOCKED || code === CLOSE_REFUSED ? 'locked' : 'lost');
    };
  }

  static open(token: string): Promise<Connection> {
    return new Promise((resolve, reject) => {
      const socket = new WebSocket(`ws://${location.host}/socket`);
      socket.onclose = () => {
        reject(new SaysoError('unreachable'));
      };
      socket.onopen = () => {
        socket.send(JSON.stringify({ token }));
        resolve(new Connection(socket));
      };
    });
  }

  get isOpen(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  call<C extends Call>(call: C, input: CallInput<C>): Promise<CallResult<C>> {
    if (!this.isOpen || this.#waiting.size >= MAX_WAITING_CALLS)
      return Promise.reject(new SaysoError('unreachable'));
    const sequence = ++this.#sequence;
    this.socket.send(encodeFrame({ sequence, call, input }));
    return new Promise((resolve, reject) => this.#waiting.set(sequence, { resolve, reject }));
  }

  close(): void {
    this.listener = undefined;
    this.socket.close();
    this.#failWaiting();
  }

  #failWaiting(): void {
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
