import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Seen {
  method: string | undefined;
  url: string;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

/** A server on loopback that remembers what it was asked. */
export class LocalServer {
  readonly seen: Seen[] = [];
  port = 0;
  readonly #server = createServer((request, response) => {
    void buffer(request).then(
      (body) => {
        const seen = { method: request.method, url: request.url ?? '', headers: request.headers, body };
        this.seen.push(seen);
        return this.answer(seen, response);
      },
      () => undefined,
    );
  });

  constructor(public answer: (seen: Seen, response: ServerResponse) => unknown) {}

  get origin(): string {
    return `http://localhost:${this.port}`;
  }

  async listen(): Promise<this> {
    await once(this.#server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.#server.address() as AddressInfo).port;
    return this;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
