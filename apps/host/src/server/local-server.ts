import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer, type Server, type Socket } from 'node:net';
import {
  MAX_LOCAL_LINE_BYTES,
  localRequest,
  SaysoError,
  type LocalReply,
  type LocalRequest,
} from '@sayso/protocol';
import { ZodError } from 'zod';
import { failureOf } from '@sayso/protocol/failure';

const MAX_CALLERS = 64;
const REQUEST_MS = 5000;

export interface Caller {
  /** Aborts when the caller goes away. */
  readonly signal: AbortSignal;
  /** Resolves when the reply has left, or never can. */
  send(reply: LocalReply): Promise<void>;
  /** What follows the request. */
  lines(): AsyncIterable<string>;
}

export type LocalHandler = (request: LocalRequest, caller: Caller) => Promise<void>;

/** Reads no further ahead than its consumer. */
async function* linesOf(socket: Socket): AsyncGenerator<string, undefined> {
  let parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf('\n', start);
      const part = chunk.subarray(start, end === -1 ? undefined : end);
      if ((length += part.length) > MAX_LOCAL_LINE_BYTES)
        throw new SaysoError('too_large', 'The request is larger than 64 KiB.');
      parts.push(part);
      if (end === -1) break;
      yield Buffer.concat(parts).toString();
      [parts, length, start] = [[], 0, end + 1];
    }
  }
}

function parseRequest(line: string): LocalRequest {
  try {
    return localRequest.parse(JSON.parse(line));
  } catch (error) {
    const issue = error instanceof ZodError ? error.issues[0] : undefined;
    const cause = issue ? `: ${issue.path.join('.')} ${issue.message}` : '';
    throw new SaysoError('bad_request', `The request is not valid${cause}.`);
  }
}

function callerOn(socket: Socket, lines: AsyncIterable<string>): Caller {
  const gone = new AbortController();
  socket.on('error', () => socket.destroy());
  for (const event of ['end', 'close']) socket.once(event, () => gone.abort());
  return {
    signal: gone.signal,
    lines: () => lines,
    send: (reply) => new Promise((resolve) => socket.write(`${JSON.stringify(reply)}\n`, () => resolve())),
  };
}

/** Serves programs of this user: JSON lines in and out. The caller holds the folder's lock. */
export async function listenLocally(path: string, handle: LocalHandler): Promise<Server> {
  const server = createServer((socket) => {
    const lines = linesOf(socket);
    const caller = callerOn(socket, lines);
    const timer = setTimeout(() => socket.destroy(), REQUEST_MS);
    const serve = async (): Promise<void> => {
      const { value: line } = await lines.next().finally(() => clearTimeout(timer));
      if (line === undefined) return;
      const request = parseRequest(line);
      // Reading on is how a caller that has gone is noticed.
      if (request.ask !== 'connect') {
        await lines.return(undefined);
        socket.resume();
      }
      await handle(request, caller);
    };
    void serve()
      .catch((error: unknown) => {
        if (socket.destroyed) return undefined;
        // A caller that has stopped reading does not keep its connection.
        socket.setTimeout(REQUEST_MS, () => socket.destroy());
        return caller.send({ failure: failureOf(error) });
      })
      .then(() => socket.destroy());
  });
  server.maxConnections = MAX_CALLERS;
  if (process.platform !== 'win32') await rm(path, { force: true });
  await once(server.listen(path), 'listening');
  return server;
}
