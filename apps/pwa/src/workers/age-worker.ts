import { openWithAge, sealWithAge } from '@sayso/crypto/age';
import { expose } from 'comlink';
import { carryFailures } from './failures.ts';

type Read = () => Promise<Uint8Array | undefined>;

async function* reading(read: Read): AsyncGenerator<Uint8Array> {
  for (let chunk = await read(); chunk; chunk = await read()) yield chunk;
}

let output: AsyncGenerator<Uint8Array> | undefined;

const job = {
  start(way: 'seal' | 'open', passphrase: string, read: Read): void {
    output = (way === 'seal' ? sealWithAge : openWithAge)(reading(read), passphrase);
  },
  async read(): Promise<Uint8Array | undefined> {
    return (await output?.next())?.value as Uint8Array | undefined;
  },
};

export type AgeJob = typeof job;

carryFailures();
expose(job);
