import { proxy } from 'comlink';
import type { AgeJob } from './age-worker.ts';
import workerUrl from './age-worker.ts?worker&url';
import { Helper } from './start.ts';

/** Seals or opens in a worker, so that Hide never waits for scrypt. The worker ends with `signal`. */
export async function* throughAge(
  way: 'seal' | 'open',
  chunks: AsyncIterator<Uint8Array>,
  passphrase: string,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  const helper = new Helper<AgeJob>(workerUrl, signal);
  const read = async (): Promise<Uint8Array | undefined> =>
    (await chunks.next()).value as Uint8Array | undefined;
  const next = (): Promise<Uint8Array | undefined> => helper.call((job) => job.read());
  try {
    await helper.call((job) => job.start(way, passphrase, proxy(read)));
    for (let chunk = await next(); chunk; chunk = await next()) yield chunk;
  } finally {
    helper.stop();
  }
}
