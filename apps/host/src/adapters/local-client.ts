import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import type { LocalReply, LocalRequest } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { runtimePaths } from './paths.ts';

/** Sends one request to this folder's host, and yields its replies. A failure is thrown. */
export async function* askHost(
  folder: string,
  request: LocalRequest,
  signal?: AbortSignal,
): AsyncGenerator<Exclude<LocalReply, { failure: unknown }>> {
  const socket = connect({ path: runtimePaths(folder).socket, signal });
  await once(socket, 'connect').catch(() => {
    throw new SaysoError('unreachable', 'Sayso is not running. Start it with "sayso start".');
  });
  try {
    socket.write(`${JSON.stringify(request)}\n`);
    for await (const line of createInterface({ input: socket })) {
      const reply = JSON.parse(line) as LocalReply;
      if ('failure' in reply) throw new SaysoError(reply.failure.code, reply.failure.message);
      yield reply;
    }
  } finally {
    socket.destroy();
  }
}
