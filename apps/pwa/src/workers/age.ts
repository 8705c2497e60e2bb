import { SaysoError } from '@sayso/protocol/errors';
import { proxy, wrap } from 'comlink';
import { ownScript } from '../browser/script-url.ts';
import type { AgeJob } from './age-worker.ts';
import workerUrl from './age-worker.ts?worker&url';
import { carryFailures } from './failures.ts';

carryFailures();

/** Seals or opens in a worker, so that Hide never waits for scrypt. The worker ends with `signal`. */
export async function* throughAge(
  way: 'seal' | 'open',
  chunks: AsyncIterator<Uint8Array>,
  passphrase: string,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  signal.throwIfAborted();
  const worker = new Worker(ownScript(workerUrl), { type: 'module' });
  let fail: (error: SaysoError) => void = () => undefined;
  // One promise for each wait, since a shared one that never settles would keep every chunk alive.
  const unlessStopped = <T>(work: Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      fail = reject;
      if (signal.aborted) cancel();
      work.then(resolve, reject);
    });
  const cancel = (): void => fail(new SaysoError('cancelled'));
  worker.onerror = () => fail(new SaysoError('internal'));
  signal.addEventListener('abort', cancel);
  try {
    const job = wrap<AgeJob>(worker);
    const read = async (): Promise<Uint8Array | undefined> =>
      (await chunks.next()).value as Uint8Array | undefined;
    await unlessStopped(job.start(way, passphrase, proxy(read)));
    for (let chunk = await unlessStopped(job.read()); chunk; chunk = await unlessStopped(job.read()))
      yield chunk;
  } finally {
    signal.removeEventListener('abort', cancel);
    worker.terminate();
  }
}
