import { SaysoError } from '@sayso/protocol/errors';
import { askHost } from '../adapters/local-client.ts';

export interface RunOptions {
  readonly env: string[];
  readonly name: string;
  readonly timeout?: number;
}

/** Rejects if the reader has gone, as with `| head`, which then cancels the command. */
function write(stream: NodeJS.WriteStream, bytes: Buffer): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(bytes, (error) =>
      error
        ? reject(new SaysoError('cancelled', 'The output was closed, so the command was stopped.'))
        : resolve(),
    );
  });
}

/** Resolves with the command's exit code. Ending this process, in any way, withdraws the request. */
export async function run(
  folder: string,
  argv: [string, ...string[]],
  { env, name, timeout }: RunOptions,
): Promise<number> {
  const request = { ask: 'run', name, argv, folder: process.cwd(), env, seconds: timeout } as const;
  for await (const reply of askHost(folder, request)) {
    if ('exitCode' in reply) return reply.exitCode;
    if ('stream' in reply) await write(process[reply.stream], Buffer.from(reply.base64, 'base64'));
    else if (reply.state === 'waiting' && process.stderr.isTTY)
      console.error('Waiting for approval in Sayso…');
  }
  throw new SaysoError(
    'unreachable',
    'Sayso stopped before it gave a result. Its Activity screen shows whether the command started.',
  );
}
