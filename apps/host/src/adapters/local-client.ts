import { once } from 'node:events';
import { connect } from 'node:net';
import type { LocalReplies, LocalReply, LocalRequest } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { systemCodeOf } from './disk-errors.ts';
import { runtimePaths } from './paths.ts';
import { errorFrom } from '@sayso/protocol/failure';

/** A host that is alive acknowledges a request at once. */
const FIRST_REPLY_MS = 5000;

/** Not `readline`, which reads ahead of a slow consumer. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

/** Sends one request to this folder's host, and yields its replies. A failure is thrown. */
export async function* askHost<const R extends LocalRequest>(
  folder: string,
  request: R,
  withdrawn?: AbortSignal,
): AsyncGenerator<LocalReplies[R['ask']]> {
  const socket = connect(runtimePaths(folder).socket).setEncoding('utf8');
  await once(socket, 'connect').catch(() => {
    throw new SaysoError('unreachable', 'Sayso is not running. Start it with "sayso start", and unlock it.');
  });
  const notAnswering = new SaysoError('unreachable', 'Sayso is not answering.');
  socket.setTimeout(FIRST_REPLY_MS, () => socket.destroy(notAnswering));
  withdrawn?.addEventListener('abort', () => socket.destroy(withdrawn.reason as SaysoError));
  try {
    withdrawn?.throwIfAborted();
    socket.write(`${JSON.stringify(request)}\n`);
    for await (const line of linesOf(socket)) {
      socket.setTimeout(0);
      const reply = JSON.parse(line) as LocalReply;
      if ('failure' in reply) throw errorFrom(reply.failure);
      yield reply as LocalReplies[R['ask']];
    }
  } catch (error) {
    throw systemCodeOf(error) ? notAnswering : error;
  } finally {
    socket.destroy();
  }
}

/** For a request with one reply. Undefined if the host did not give it. */
export async function askHostOnce<const R extends LocalRequest>(
  folder: string,
  request: R,
): Promise<LocalReplies[R['ask']] | undefined> {
  const replies = askHost(folder, request);
  const answer = await replies.next().catch(() => undefined);
  await replies.return(undefined);
  return answer?.done === false ? answer.value : undefined;
}
