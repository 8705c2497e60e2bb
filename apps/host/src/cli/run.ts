import { SaysoError } from '@sayso/protocol/errors';
import { askHost } from '../adapters/local-client.ts';

export interface RunOptions {
  readonly env: string[];
  readonly name: string;
  readonly timeout?: number;
}

/** What a shell reports for a program whose reader has gone, as with `| head`. */
const BROKEN_PIPE = 141;

/** Resolves with whether it was written. */
function write(stream: NodeJS.WriteStream, bytes: Buffer): Promise<boolean> {
  return new Promise((resolve) => stream.write(bytes, (error) => resolve(!error)));
}

/** The command gets no input, and running it without what was piped in could empty a file. */
function withdrawOnInput(): AbortSignal {
  const withdrawn = new AbortController();
  if (!process.stdin.isTTY) {
    process.stdin
      .on('error', () => undefined)
      .once('data', () => {
        withdrawn.abort(
          new SaysoError(
            'cancelled',
            'Input cannot be shown for approval, so the request was withdrawn. Name a file as an argument, or add </dev/null.',
          ),
        );
      });
  }
  return withdrawn.signal;
}

/** Resolves with the command's exit code. Ending this process, in any way, withdraws the request. */
export async function run(
  folder: string,
  argv: [string, ...string[]],
  { env, name, timeout }: RunOptions,
): Promise<number> {
  const request = { ask: 'run', name, argv, folder: process.cwd(), env, seconds: timeout } as const;
  try {
    for await (const reply of askHost(folder, request, withdrawOnInput())) {
      if ('exitCode' in reply) return reply.exitCode;
      if ('stream' in reply && !(await write(process[reply.stream], Buffer.from(reply.base64, 'base64'))))
        return BROKEN_PIPE;
      if ('state' in reply && reply.state === 'waiting' && process.stderr.isTTY)
        console.error('Waiting for approval in Sayso…');
    }
  } finally {
    process.stdin.destroy();
  }
  throw new SaysoError(
    'unreachable',
    'Sayso stopped before it gave a result. Its Activity screen shows whether the command started.',
  );
}
