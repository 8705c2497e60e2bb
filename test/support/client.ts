import { once } from 'node:events';
import { request, type IncomingHttpHeaders, type IncomingMessage, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { randomHex } from '@sayso/crypto';
import {
  decodeFrame,
  encodeFrame,
  SaysoError,
  type Call,
  type CallInput,
  type CallResult,
  type Draft,
  type HostEvent,
  type HostMessage,
  type Unlocked,
} from '@sayso/protocol';
import { WebSocket } from 'ws';
import { PASSPHRASE, type Sayso } from './sayso.ts';

export interface Answer {
  status: number | undefined;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Sends exactly the headers given, as a program that is not a browser can. */
export async function send(sayso: Sayso, options: RequestOptions, body?: string): Promise<Answer> {
  const headers = { host: `localhost:${sayso.port}`, ...options.headers };
  const outgoing = request({ host: '127.0.0.1', port: sayso.port, agent: false, ...options, headers });
  const [response] = (await once(outgoing.end(body), 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** With the headers of the app's own page, unless they are overridden. */
export function post(
  sayso: Sayso,
  path: string,
  body: unknown,
  headers: Record<string, string> = {},
): Promise<Answer> {
  const usual = { origin: sayso.origin, 'sec-fetch-site': 'same-origin', 'content-type': 'application/json' };
  return send(sayso, { method: 'POST', path, headers: { ...usual, ...headers } }, JSON.stringify(body));
}

export async function openSocket(sayso: Sayso, headers: Record<string, string> = {}): Promise<WebSocket> {
  const socket = new WebSocket(`ws://127.0.0.1:${sayso.port}/socket`, {
    headers: { host: `localhost:${sayso.port}`, origin: sayso.origin, ...headers },
  });
  await once(socket, 'open');
  socket.on('error', () => undefined);
  return socket;
}

export function draftOf(text: string, rest: Partial<Draft> = {}): Draft {
  return { id: randomHex(12), sequence: 1, text, heard: false, ...rest };
}

/** Speaks to the host as an unlocked page does. */
export class Client {
  readonly events: HostEvent[] = [];
  /** Resolves with the close code. */
  readonly closed: Promise<number>;
  readonly #waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  #sequence = 0;

  constructor(
    readonly sayso: Sayso,
    readonly socket: WebSocket,
    readonly unlocked: Unlocked,
  ) {
    socket.send(JSON.stringify({ token: unlocked.token }));
    socket.on('message', (data: Buffer, isBinary) => {
      const message = decodeFrame(isBinary ? data : data.toString()) as HostMessage;
      if ('event' in message) {
        this.events.push(message);
        return;
      }
      const call = this.#waiting.get(message.sequence);
      this.#waiting.delete(message.sequence);
      if ('failure' in message) call?.reject(new SaysoError(message.failure.code, message.failure.message));
      else call?.resolve(message.result);
    });
    this.closed = new Promise((resolve) => {
      socket.once('close', (code) => {
        for (const call of this.#waiting.values()) call.reject(new SaysoError('unreachable'));
        resolve(code);
      });
    });
  }

  static async unlock(sayso: Sayso, passphrase = PASSPHRASE): Promise<Client> {
    const { status, body } = await post(sayso, '/vault/unlock', { passphrase });
    if (status !== 200) throw new Error(body);
    return new Client(sayso, await openSocket(sayso), JSON.parse(body) as Unlocked);
  }

  /** A route, with this session's token. */
  post(path: string, body: unknown): Promise<Answer> {
    return post(this.sayso, path, body, { authorization: `Bearer ${this.unlocked.token}` });
  }

  async texts(): Promise<string[]> {
    return (await this.call('notes.list', { limit: 200 })).notes.map(({ preview }) => preview);
  }

  /** Resolves when the host has let go of the files. */
  async lock(): Promise<void> {
    await this.post('/vault/lock', {});
  }

  call<C extends Call>(call: C, input: CallInput<C>): Promise<CallResult<C>> {
    if (this.socket.readyState !== WebSocket.OPEN) return Promise.reject(new SaysoError('unreachable'));
    this.socket.send(encodeFrame({ sequence: ++this.#sequence, call, input }));
    return new Promise((resolve, reject) => this.#waiting.set(this.#sequence, { resolve, reject }));
  }
}
