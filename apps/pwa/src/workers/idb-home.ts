import {
  randomBytes,
  refuseIfMade,
  type Access,
  type Contents,
  type Home,
  type Storage,
  type VaultFiles,
} from '@sayso/crypto';
import { portablePrimitives } from '@sayso/crypto/portable';
import { VAULT_BYTES } from '@sayso/crypto/sizes';
import type { Residence } from '@sayso/notebook';
import { DEFAULT_OUTWARD, SaysoError, type Outward } from '@sayso/protocol';
import { deleteDB, openDB } from 'idb';
import { explainBrowserError, IdbFile, type Database } from './idb-file.ts';

const NAME = 'files';
const LOCK_WAIT_MS = 4000;
const DELETE_WAIT_MS = 3000;

/** A vault whose one home is this browser. A Web Lock keeps it to one tab at a time. */
export class IdbHome implements Home, Storage, Residence {
  readonly primitives = portablePrimitives;
  readonly storage = this;
  readonly mark = 'browser';
  readonly isEphemeral = false;
  readonly needsConfirming = false;
  #opening: Promise<Database> | undefined;

  /** `askToYield` makes the tab that has the vault lock it. */
  constructor(private readonly askToYield: () => void) {}

  async readVault(): Promise<Uint8Array | undefined> {
    const database = await this.#database();
    const vault = new IdbFile(database, 'vault');
    if ((await vault.size()) > 0) return vault.read(0, VAULT_BYTES + 1);
    const isUnfinished = await database.get('facts', 'unfinished').catch(explainBrowserError);
    if (!isUnfinished && (await new IdbFile(database, 'store').size()) > 0) throw new SaysoError('damaged');
    return undefined;
  }

  async create(contents: Contents): Promise<void> {
    const release = await this.#lock();
    try {
      await refuseIfMade(this);
      const database = await this.#database();
      await database.put('facts', true, 'unfinished');
      const [vault, store] = [new IdbFile(database, 'vault'), new IdbFile(database, 'store')];
      await store.truncate(0);
      try {
        for await (const chunk of contents.store) await store.write(await store.size(), chunk);
        await store.flush();
        await vault.write(0, contents.vault);
        await vault.flush();
      } catch (error) {
        await store.truncate(0).catch(() => undefined);
        throw error;
      }
      await database.delete('facts', 'unfinished');
    } catch (error) {
      explainBrowserError(error);
    } finally {
      release();
    }
  }

  async open(_access: Access): Promise<VaultFiles> {
    const database = await this.#database();
    const release = await this.#lock();
    return {
      vault: new IdbFile(database, 'vault'),
      store: new IdbFile(database, 'store'),
      close() {
        release();
        return Promise.resolve();
      },
    };
  }

  async outward(): Promise<Outward> {
    const stored = await (await this.#database()).get('facts', 'outward').catch(explainBrowserError);
    return { ...DEFAULT_OUTWARD, ...(stored as Outward | undefined) };
  }

  async changeOutward(changes: Partial<Outward>): Promise<void> {
    const outward = { ...(await this.outward()), ...changes };
    await (await this.#database()).put('facts', outward, 'outward').catch(explainBrowserError);
  }

  /** Deleting the database needs no room, so it is what counts if the overwrite fails. */
  async destroyKeys(): Promise<() => Promise<void>> {
    const overwrite = async (): Promise<void> => {
      const vault = new IdbFile(await this.#database(), 'vault');
      await vault.write(0, randomBytes(VAULT_BYTES));
      await vault.flush();
    };
    await overwrite().catch(() => undefined);
    const deleted = new Promise<void>((resolve, reject) => {
      const fail = (): void => reject(new SaysoError('not_wiped', ''));
      deleteDB(NAME, { blocked: () => void setTimeout(fail, DELETE_WAIT_MS) }).then(resolve, fail);
    });
    await deleted.catch(() => undefined);
    return () => deleted;
  }

  #database(): Promise<Database> {
    const forget = (): void => void (this.#opening = undefined);
    return (this.#opening ??= (
      openDB(NAME, 1, {
        upgrade(database) {
          for (const name of ['pieces', 'facts']) database.createObjectStore(name);
        },
        blocking(_current, _blocked, { target }) {
          (target as IDBDatabase).close();
          forget();
        },
        terminated: forget,
      }) as Promise<unknown> as Promise<Database>
    ).catch((error: unknown) => {
      forget();
      return explainBrowserError(error);
    }));
  }

  #lock(): Promise<() => void> {
    this.askToYield();
    return new Promise((held, failed) => {
      navigator.locks
        .request(NAME, { signal: AbortSignal.timeout(LOCK_WAIT_MS) }, () => new Promise<void>(held))
        .catch(() => failed(new SaysoError('in_use')));
    });
  }
}
