import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { refuseIfMade, type Access, type Contents, type Storage, type VaultFiles } from '@sayso/crypto';
import { SaysoError } from '@sayso/protocol/errors';
import { explainDiskError, ifMissing } from './disk-errors.ts';
import { DiskFile, flushFolder, writeWhole } from './disk-file.ts';

/** Past this a `vault` is known to be damaged, so no more of it is read. */
const VAULT_READ_LIMIT = 1024 * 1024;

function missing(name: string, other: string): SaysoError {
  return new SaysoError(
    'damaged',
    `The data folder has a ${other} file but no ${name} file. Nothing was changed. Put the ${name} file back, or move the ${other} file away to start again.`,
  );
}

function inUse(): SaysoError {
  return new SaysoError('in_use', 'Another Sayso has this vault open. Lock it there, then try again.');
}

export class FileStorage implements Storage {
  readonly #vault: string;
  readonly #store: string;
  /** Made first and renamed last, so a store beside it is known to be empty. */
  readonly #newVault: string;

  constructor(private readonly folder: string) {
    this.#vault = join(folder, 'vault');
    this.#store = join(folder, 'store');
    this.#newVault = join(folder, 'vault.new');
  }

  async readVault(): Promise<Uint8Array | undefined> {
    const file = await DiskFile.open(this.#vault, 'r').catch(ifMissing).catch(explainDiskError);
    if (!file) {
      if (existsSync(this.#store) && !existsSync(this.#newVault)) throw missing('vault', 'store');
      return undefined;
    }
    return file.read(0, VAULT_READ_LIMIT).finally(() => file.close());
  }

  create(contents: Contents): Promise<void> {
    return this.#create(contents).catch(explainDiskError);
  }

  async open(access: Access): Promise<VaultFiles> {
    const flags = access === 'write' ? 'r+' : 'r';
    const store = await DiskFile.open(this.#store, flags).catch(ifMissing).catch(explainDiskError);
    if (!store) throw missing('store', 'vault');
    try {
      if (!store.tryLock(access === 'write' ? 'exclusive' : 'shared')) throw inUse();
      const vault = await DiskFile.open(this.#vault, flags).catch(explainDiskError);
      return { vault, store, close: () => vault.close().finally(() => store.close()) };
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  async #create(contents: Contents): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await refuseIfMade(this);
    const vault = await DiskFile.open(this.#newVault, 'a');
    try {
      if (!vault.tryLock('exclusive')) throw inUse();
      await refuseIfMade(this).catch(async (error: unknown) => {
        await rm(this.#newVault, { force: true });
        throw error;
      });
      await this.#writeBoth(contents);
    } finally {
      await vault.close();
    }
  }

  async #writeBoth(contents: Contents): Promise<void> {
    try {
      await flushFolder(this.folder);
      await rm(this.#store, { force: true });
      await writeWhole(this.#store, 'wx', contents.store);
      await writeWhole(this.#newVault, 'r+', [contents.vault]);
      await flushFolder(this.folder);
    } catch (error) {
      await rm(this.#store, { force: true });
      await rm(this.#newVault, { force: true });
      throw error;
    }
    await rename(this.#newVault, this.#vault);
    await flushFolder(this.folder);
  }
}
