import type { WebSocket } from '@fastify/websocket';
import {
  callMessage,
  calls,
  CLOSE_LOCKED,
  CLOSE_REFUSED,
  decodeFrame,
  encodeFrame,
  hello,
  MAX_SOCKET_MESSAGE_BYTES,
  MAX_SOCKET_MESSAGE_VALUES,
  SaysoError,
  type HostMessage,
} from '@sayso/protocol';
import { failureOf } from '@sayso/protocol/failure';
import type { Doorkeeper, OpenVault, Session } from '@sayso/notebook';

const HELLO_MS = 5000;
const PING_MS = 15_000;
const MAX_CALLS_IN_PROGRESS = 32;
const MAX_UNREAD_BYTES = 8 * MAX_SOCKET_MESSAGE_BYTES;

/** One page's socket: a hello with its token, then numbered calls. Anything else ends it, and its session. */
export class PageSocket {
  #attached: { open: OpenVault; session: Session } | undefined;
  #sequence = 0;
  #inProgress = 0;
  #isEnded = false;

  constructor(
    private readonly socket: WebSocket,
    private readonly doorkeeper: Doorkeeper,
  ) {}

  serve(): void {
    const { socket } = this;
    let isAlive = true;
    const helloTimer = setTimeout(() => {
      if (!this.#attached) socket.terminate();
    }, HELLO_MS);
    const pingTimer = setInterval(() => {
      if (isAlive) socket.ping();
      else socket.terminate();
      isAlive = false;
    }, PING_MS);

    socket.on('pong', () => (isAlive = true));
    socket.on('close', () => {
      clearTimeout(helloTimer);
      clearInterval(pingTimer);
      this.#end(CLOSE_REFUSED);
    });
    socket.on('message', (data: Buffer, isBinary) => {
      if (this.#isEnded) return;
      try {
        this.#receive(decodeFrame(isBinary ? data : data.toString(), MAX_SOCKET_MESSAGE_VALUES));
      } catch {
        this.#end(CLOSE_REFUSED);
      }
    });
  }

  #receive(message: unknown): void {
    if (!this.#attached) {
      this.#attach(hello.parse(message).token);
      return;
    }
    const { sequence, call, input } = callMessage.parse(message);
    // This stops at the first mistake, where `parse` would describe them all.
    if (!calls[call].validate(input)) throw new SaysoError('bad_request');
    const checked = calls[call].parse(input);
    if (sequence !== ++this.#sequence || ++this.#inProgress > MAX_CALLS_IN_PROGRESS)
      throw new SaysoError('bad_request');
    void this.#attached.open
      .call(this.#attached.session, call, checked)
      .then(
        (result) => ({ sequence, result }),
        (error: unknown) => ({ sequence, failure: failureOf(error) }),
      )
      .then((answer) => {
        this.#inProgress--;
        this.#send(answer);
      });
  }

  #attach(token: string): void {
    const { open } = this.doorkeeper;
    const session = open?.sessionOf(token);
    if (!open || !session || session.connection) throw new SaysoError('locked');
    session.connection = {
      send: (message, onSent) => {
        this.#send(message, onSent);
      },
      close: () => {
        this.#end(CLOSE_LOCKED);
      },
    };
    this.#attached = { open, session };
  }

  #send(message: HostMessage, onSent?: () => void): void {
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.socket.terminate();
    if (this.#isEnded) onSent?.();
    else this.socket.send(encodeFrame(message), () => onSent?.());
  }

  #end(code: number): void {
    if (this.#isEnded) return;
    this.#isEnded = true;
    this.socket.close(code);
    this.#attached?.open.end(this.#attached.session);
  }
}
