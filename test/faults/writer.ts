// The process that kill.test.ts kills. It prints one dot when the vault is open, and one for each step acknowledged.
import { writeSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { typedPassphrase } from '@sayso/crypto';
import { FileStorage } from '../../apps/host/src/adapters/file-storage.ts';
import { put, quickPrimitives, unlock } from '../support/memory-vault.ts';

const { folder, passphrase, steps } = await json(process.stdin);
const vault = await unlock({ storage: new FileStorage(folder), primitives: quickPrimitives }, passphrase);
writeSync(1, '.');
for (const { kind, key, word, times } of steps) {
  if (kind === 'save') await vault.store.commit([put(key, word.repeat(times))]);
  if (kind === 'erasure') await vault.store.commit([{ key }]);
  if (kind === 'passphrase') await vault.changePassphrase(typedPassphrase(word));
  if (kind === 'growth') await vault.store.allowGrowth();
  writeSync(1, '.');
}
// Stays until it is killed, but does not outlive a test that was.
setTimeout(() => undefined, 60_000);
