import { createVault, typedPassphrase, Vault } from '@sayso/crypto';
import { portablePrimitives } from '@sayso/crypto/portable';
import { noteChange, noteId } from '@sayso/notebook';
import { dictionary } from '@zxcvbn-ts/language-common';
import { FileStorage } from '../apps/host/src/adapters/file-storage.ts';
import { PASSPHRASE } from '../test/support/sayso.ts';

const WORDS = dictionary['diceware-common'];

export const anyWord = (): string => WORDS[Math.floor(Math.random() * WORDS.length)] ?? '';
/** From 5 to 105 words, different on every run. */
export const anyText = (): string => Array.from({ length: 5 + Math.random() * 100 }, anyWord).join(' ');

export async function seed(folder: string, count: number): Promise<void> {
  const home = { storage: new FileStorage(folder), primitives: portablePrimitives };
  const vault = await Vault.open(home, await createVault(home, typedPassphrase(PASSPHRASE)));
  if (count > 10_000) await vault.store.allowGrowth();
  for (let first = 0; first < count; first += 5000) {
    const times = Array.from(
      { length: Math.min(5000, count - first) },
      (_, index) => Date.now() - (count - first - index) * 60_000,
    );
    await vault.store.commit(
      times.map((time) =>
        noteChange({
          id: noteId(time),
          revision: 1,
          text: anyText(),
          heard: false,
          createdAt: time,
          updatedAt: time,
          backups: 0,
        }),
      ),
    );
  }
  await vault.close();
}
