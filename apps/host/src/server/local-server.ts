import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer, type Server, type Socket } from 'node:net';
import { localRequest, SaysoError, type LocalReply, type LocalRequest } from '@sayso/protocol';
import { ZodError } from 'zod';
import { failureOf } from '@sayso/protocol/failure';

const MAX_CALLERS = 64;
const MAX_REQUEST_BYTES = 64 * 1024;
const REQUEST_MS = 5000;

export interface Caller {
  /** Aborts when the caller goes away. */
  readonly signal: AbortSignal;
  /** Resolves when the reply has left, or never can. */
  send(reply: LocalReply): Promise<void>;
}

export type LocalHandler = (request: LocalRequest, caller: Caller) => Promise<void>;

function firstLine(socket: Socket): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const timer = setTimeout(() => socket.destroy(), REQUEST_MS);
    const onData = (chunk: Buffer): void => {
      const end = chunk.indexOf('\n');
      chunks.push(end === -1 ? chunk : chunk.subarray(0, end));
      length += chunk.length;
      if (end === -1 && length <= MAX_REQUEST_BYTES) return;
      socket.off('data', onData);
      clearTimeout(timer);
      if (length > MAX_REQUEST_BYTES)
        reject(new SaysoError('too_large', 'The request is larger than 64 KiB.'));
      else resolve(Buffer.concat(chunks).toString());
    };
    socket.on('data', onData).once('close', () => {
      clearTimeout(timer);
    });
  });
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

function callerOn(socket: Socket): Caller {
  const gone = new AbortController();
  socket.on('error', () => socket.destroy());
  for (const event of ['end', 'close']) socket.once(event, () => gone.abort());
  return {
    signal: gone.signal,
    send: (reply) => new Promise((resolve) => socket.write(`${JSON.stringify(reply)}\n`, () => resolve())),
  };
}

/** Serves programs of this user: one JSON line in, and JSON lines out. The caller holds the folder's lock. */
export async function listenLocally(path: string, handle: LocalHandler): Promise<Server> {
  const server = createServer((socket) => {
    const caller = callerOn(socket);
    void firstLine(socket)
      .then((line) => handle(parseRequest(line), caller))
      .catch((error: unknown) => {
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
