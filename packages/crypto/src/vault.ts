import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { SaysoError } from '@sayso/protocol/errors';
import { openEnvelope, publicKeyOf } from './envelope.ts';
import { disposeKeyring, nextKeyring, retireOldKeys, type Keyring } from './keyring.ts';
import { MemoryFile } from './memory-storage.ts';
import type { Primitives } from './primitives.ts';
import { randomBytes } from './random.ts';
import { consuming, type Secret } from './secret.ts';
import type { Access, Storage, VaultFiles } from './storage.ts';
import { EXTENT_BYTES, VAULT_BYTES } from './sizes.ts';
import { Cells } from './store/cells.ts';
import { Store, type Health } from './store/store.ts';
import {
  eraseRegion,
  openRegion,
  saltsOf,
  visibleDamageIn,
  writeRegion,
  type OpenedRegion,
  type Region,
} from './vault-file.ts';

/** Where a vault lives, and the primitives of the platform that it runs on. */
export interface Home {
  readonly storage: Storage;
  readonly primitives: Primitives;
}

export function wrongPassphrase(): SaysoError {
  return new SaysoError(
    'wrong_passphrase',
    'That passphrase does not open this vault. Nothing was changed. If you are sure of it, restore the vault file from a copy.',
  );
}

export async function readVault(storage: Storage): Promise<Uint8Array> {
  const vault = await storage.readVault();
  if (!vault) throw new SaysoError('no_vault', 'There is no vault here yet. Run "sayso init" to make one.');
  return vault;
}

/** Tells one `vault` file from another, and says nothing of what it holds. Throws if it is visibly damaged. */
export async function markOfVault({ storage }: Home): Promise<string | undefined> {
  const vault = await storage.readVault();
  return vault && bytesToHex(sha256(saltsOf(vault))).slice(0, 16);
}

export async function refuseIfMade(storage: Storage): Promise<void> {
  if (await storage.readVault())
    throw new SaysoError('already_exists', 'There is already a vault here. It was left as it is.');
}

/** The one slow step of an unlock. The caller disposes of the key. */
export async function derivePassphraseKey(
  { storage, primitives }: Home,
  passphrase: Secret,
): Promise<Secret> {
  return primitives.stretch(passphrase, saltsOf(await readVault(storage)));
}

export async function regionOpenedBy(
  { storage, primitives }: Home,
  passphraseKey: Secret,
): Promise<Region | undefined> {
  const opened = openRegion(primitives, await readVault(storage), passphraseKey);
  if (opened) disposeKeyring(opened.keyring);
  return opened?.region;
}

/** Makes both files. Returns the passphrase's key, which opens them and which the caller disposes of. */
export async function createVault({ storage, primitives }: Home, passphrase: Secret): Promise<Secret> {
  const vault = new MemoryFile(randomBytes(VAULT_BYTES));
  const passphraseKey = await primitives.stretch(passphrase, saltsOf(vault.bytes));
  const store = new MemoryFile(randomBytes(EXTENT_BYTES));
  const region = randomBytes(1).some((byte) => byte & 1) ? 1 : 0;
  const keyring = nextKeyring(primitives.allocate);
  try {
    await writeRegion(primitives, vault, passphraseKey, { region, keyring });
    await Store.format(new Cells(store, primitives, region, keyring.storeKeys));
    await storage.create({ vault: vault.bytes, store: [store.bytes] });
    return passphraseKey;
  } catch (error) {
    passphraseKey.dispose();
    throw error;
  } finally {
    disposeKeyring(keyring);
  }
}

/** An unlocked vault: its keys, and the store that they open. */
export class Vault {
  readonly region: Region;
  readonly store: Store;
  readonly #cells: Cells;
  readonly #spoiledKeyCopies: number;
  #keyring: Keyring;
  #isBetweenPassphrases = false;

  private constructor(
    private readonly home: Home,
    readonly files: VaultFiles,
    opened: OpenedRegion,
    access: Access,
  ) {
    this.region = opened.region;
    this.#keyring = opened.keyring;
    this.#spoiledKeyCopies = opened.spoiledCopies;
    this.#cells = new Cells(files.store, home.primitives, opened.region, opened.keyring.storeKeys);
    this.store = new Store(this.#cells, access);
  }

  /** With write access, also mends a spoiled copy of the keys and finishes an interrupted passphrase change. */
  static async open(home: Home, passphraseKey: Secret, access: Access = 'write'): Promise<Vault> {
    const files = await home.storage.open(access);
    let vault: Vault | undefined;
    try {
      const bytes = await files.vault.read(0, VAULT_BYTES);
      const opened = openRegion(home.primitives, bytes, passphraseKey);
      if (!opened) throw visibleDamageIn(bytes) ?? wrongPassphrase();
      vault = new Vault(home, files, opened, access);
      await vault.store.load();
      if (access === 'write') await vault.#recover(passphraseKey, opened);
      return vault;
    } catch (error) {
      await (vault ?? files).close();
      throw error;
    }
  }

  /** A passphrase change has started writing and has not finished. If it has failed, close the vault. */
  get isBetweenPassphrases(): boolean {
    return this.#isBetweenPassphrases;
  }

  /** The current key first, then those that an earlier passphrase had. */
  inboxPublicKeys(): Uint8Array[] {
    return this.#keyring.inboxKeys.map(publicKeyOf);
  }

  openEnvelope(envelope: Uint8Array): Uint8Array | undefined {
    return this.#keyring.inboxKeys.map((key) => openEnvelope(key, envelope)).find((message) => message);
  }

  async health(): Promise<Health> {
    const health = await this.store.health();
    return { ...health, spoiledCopies: health.spoiledCopies + this.#spoiledKeyCopies };
  }

  /** Throws unless this is the passphrase of this very vault. */
  async confirmPassphrase(passphrase: Secret): Promise<void> {
    const key = await derivePassphraseKey(this.home, passphrase);
    if ((await consuming(key, () => regionOpenedBy(this.home, key))) !== this.region) throw wrongPassphrase();
  }

  /**
   * Replaces the passphrase and every key, and reseals the store. If this fails part-way,
   * one of the two passphrases opens it, whole, and the next unlock finishes or undoes the change.
   */
  async changePassphrase(passphrase: Secret): Promise<void> {
    await this.#withUnusedKey(passphrase, async (passphraseKey) => {
      await this.store.reseal(async () => {
        this.#isBetweenPassphrases = true;
        this.#keyring = nextKeyring(this.home.primitives.allocate, this.#keyring);
        await this.#writeKeys(passphraseKey);
        // The store may seal with the new key only now that both copies in the vault hold it.
        this.#cells.keys = this.#keyring.storeKeys;
      });
      await this.#retireOldKeys(passphraseKey);
      this.#isBetweenPassphrases = false;
    });
  }

  /**
   * Destroys whatever the other region holds, and makes a vault there. Its keys are written last, so an
   * interruption leaves a whole vault or none. No byte of this one changes.
   */
  async replaceOther(passphrase: Secret, fill: (store: Store) => Promise<void>): Promise<void> {
    await this.#withUnusedKey(passphrase, async (passphraseKey) => {
      const {
        files,
        home: { primitives },
      } = this;
      const region = this.region === 0 ? 1 : 0;
      const resume = await this.store.pause('write');
      const keyring = nextKeyring(primitives.allocate);
      try {
        await eraseRegion(files.vault, region);
        const cells = new Cells(files.store, primitives, region, keyring.storeKeys);
        await Store.format(cells);
        const store = new Store(cells, 'write');
        await store.load();
        await fill(store).finally(() => store.close());
        await writeRegion(primitives, files.vault, passphraseKey, { region, keyring });
      } finally {
        disposeKeyring(keyring);
        resume();
      }
    });
  }

  /** For a wipe, which waits for nothing. Whatever is under way fails. */
  zeroKeys(): void {
    disposeKeyring(this.#keyring);
  }

  /** Finishes the writes under way, then zeroes the keys. */
  async close(): Promise<void> {
    await this.store.close();
    this.zeroKeys();
    await this.files.close();
  }

  /** A passphrase that opened both regions would hide one of them for good. */
  async #withUnusedKey(passphrase: Secret, use: (passphraseKey: Secret) => Promise<void>): Promise<void> {
    await consuming(await derivePassphraseKey(this.home, passphrase), async (passphraseKey) => {
      if ((await regionOpenedBy(this.home, passphraseKey)) !== undefined) {
        throw new SaysoError('passphrase_taken', 'Choose a different passphrase. Nothing was changed.');
      }
      await use(passphraseKey);
    });
  }

  async #recover(passphraseKey: Secret, opened: OpenedRegion): Promise<void> {
    if (opened.staleOffset !== undefined) {
      // The good copy may not have reached the disk yet, and is about to be the only one.
      await this.files.vault.flush();
      await writeRegion(this.home.primitives, this.files.vault, passphraseKey, opened, [opened.staleOffset]);
    }
    const isHalfResealed = this.#keyring.storeKeys.length > 1;
    if (isHalfResealed && (await this.store.health()).lostBlocks === 0) {
      await this.store.reseal(() => Promise.resolve());
      await this.#retireOldKeys(passphraseKey);
    }
  }

  #retireOldKeys(passphraseKey: Secret): Promise<void> {
    this.#keyring = retireOldKeys(this.#keyring);
    this.#cells.keys = this.#keyring.storeKeys;
    return this.#writeKeys(passphraseKey);
  }

  #writeKeys(passphraseKey: Secret): Promise<void> {
    const contents = { region: this.region, keyring: this.#keyring };
    return writeRegion(this.home.primitives, this.files.vault, passphraseKey, contents);
  }
}
