import { createReadStream, existsSync, lstatSync, rmSync, statfsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import {
  openSnapshot,
  randomHex,
  refuseIfMade,
  refuseIfShort,
  restoreSnapshot,
  snapshotOf,
  snapshotSize,
  type Vault,
} from '@sayso/crypto';
import { openWithAge, sealWithAge } from '@sayso/crypto/age';
import { Notebook } from '@sayso/notebook';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { replaceFile } from '../adapters/disk-file.ts';
import { FileStorage } from '../adapters/file-storage.ts';
import { askHostOnce } from '../adapters/local-client.ts';
import { isInside, withoutLinks } from '../adapters/paths.ts';
import { panic } from './panic.ts';
import { withProgress } from './progress.ts';
import { withSecretInput, type SecretInput } from './secret-input.ts';
import { withVault } from './vault.ts';
import { refuseBesideEphemeralHost } from './ephemeral.ts';

const READ_BYTES = 512 * 1024;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const LINUX_TMPFS = 0x01021994;

function destinationOf(folder: string, typed: string): string {
  const path = withoutLinks(resolve(typed));

  const refusal = (problem: string): SaysoError =>
    new SaysoError('bad_request', `${typed}: ${problem} Nothing was changed.`);
  if (isInside(path, folder)) throw refusal('a backup must be outside the data folder.');
  if (!existsSync(dirname(path))) throw refusal('its folder does not exist.');
  if (lstatSync(path, { throwIfNoEntry: false })) throw refusal('this exists already. Name a new file.');
  return path;
}

async function* readBackup(label: string, path: string, passphrase: string): AsyncGenerator<Uint8Array> {
  async function* file(): AsyncGenerator<Uint8Array> {
    try {
      yield* withProgress(
        label,
        (await stat(path)).size,
        createReadStream(path, { highWaterMark: READ_BYTES }),
      );
    } catch (error) {
      throw new SaysoError(
        'not_found',
        `${path} cannot be read (${systemCodeOf(error) ?? 'unknown'}). Nothing was changed.`,
      );
    }
  }
  yield* openWithAge(file(), passphrase);
}

/** The file must open, and give back every byte of the two files that have just been unlocked. */
async function prove({ files }: Vault, path: string, passphrase: string): Promise<void> {
  const { vault, store } = await openSnapshot(readBackup('Checking', path, passphrase));
  let isSame = Buffer.compare(vault, await files.vault.read(0, await files.vault.size())) === 0;
  let at = 0;
  for await (const chunk of store) {
    isSame &&= Buffer.compare(chunk, await files.store.read(at, chunk.length)) === 0;
    at += chunk.length;
  }
  if (!isSame || at !== (await files.store.size()))
    throw new SaysoError('bad_backup', 'The backup did not read back as it was written. Nothing was erased.');
}

/** The file gets its name only once it is proven. */
async function writeBackup(vault: Vault, input: SecretInput, path: string): Promise<void> {
  const passphrase = await input.askNew('Backup passphrase', refuseIfShort);
  const partial = `${path}.${randomHex(4)}.part`;
  // Someone who cancels believes that there is no copy.
  const cancel = (): never => {
    rmSync(partial, { force: true });
    process.exit(1);
  };
  for (const signal of SIGNALS) process.on(signal, cancel);
  try {
    const snapshot = withProgress(
      'Writing',
      await snapshotSize(vault.files),
      snapshotOf(vault.files, randomHex(12)),
    );
    await replaceFile(path, sealWithAge(snapshot, passphrase), {
      draft: partial,
      async beforeRename() {
        await prove(vault, partial, passphrase);
        if (existsSync(path))
          throw new SaysoError('already_exists', `${path} appeared meanwhile. Nothing was erased.`);
      },
    });
  } catch (error) {
    const cause = hasCode(error, 'disk_full') ? 'the disk is full' : systemCodeOf(error);
    throw cause
      ? new SaysoError('disk_failed', `${path} could not be written (${cause}). Nothing was erased.`)
      : error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, cancel);
  }
  console.log(
    `The backup is in ${path}, and it opens. Restoring needs its passphrase, and then your usual one.`,
  );
}

export function backUp(folder: string, destination: string): Promise<void> {
  const path = destinationOf(folder, destination);
  return withVault(folder, 'write', async (vault, input) => {
    const markProven = await new Notebook(vault.store, Date.now).beginBackup(new AbortController().signal);
    await writeBackup(vault, input, path);
    // A full or damaged store cannot take the mark, and the backup is as good without it.
    await markProven().catch(() => undefined);
  });
}

export async function prepareTravel(folder: string, destination: string): Promise<void> {
  const path = destinationOf(folder, destination);
  const isInMemory = (place: string): boolean => existsSync(place) && statfsSync(place).type === LINUX_TMPFS;
  if (isInMemory(dirname(path)) && !isInMemory(folder))
    throw new SaysoError(
      'bad_request',
      `${destination}: that folder is emptied at a restart. Nothing was changed.`,
    );
  await refuseBesideEphemeralHost(folder);
  console.error(
    'If you hid Sayso while writing or speaking, unlock and lock it once first: the last words wait in the browser.',
  );

  // The files stay locked until they are gone, so that nothing can be saved and then wiped.
  return withVault(folder, 'read', async (vault, input) => {
    await writeBackup(vault, input, path);
    vault.zeroKeys();
    await panic(folder);
    console.log(
      'Sayso’s files are wiped. Move the backup off this device. The browser’s history, an installed icon and passkey entries remain.',
    );
  });
}

export async function restore(folder: string, source: string): Promise<void> {
  const storage = new FileStorage(folder);
  await refuseIfMade(storage);
  const passphrase = await withSecretInput((input) => input.ask('Backup passphrase'));
  await restoreSnapshot(storage, readBackup('Restoring', source, passphrase));
  await askHostOnce(folder, { ask: 'reread_config' });
  console.log(`Restored in ${folder}. Start Sayso, and unlock with your usual passphrase.`);
}
