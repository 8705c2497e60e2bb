import { randomBytes } from '@sayso/crypto/random';
import { ENVELOPE_BYTES, MAX_WINDOWS } from '@sayso/protocol/limits';
import { openDB, type IDBPDatabase } from 'idb';
import { SaysoError } from '@sayso/protocol/errors';
import { mayKeep } from './keeping.ts';

const SLOT_BYTES = MAX_WINDOWS * ENVELOPE_BYTES;

type Database = IDBPDatabase<{ slots: { key: number; value: Uint8Array } }>;

/**
 * All that the browser stores: two slots of fixed size, random from the first run. Each is a row of lanes, and
 * a lane holds random bytes or one window's envelope, which looks the same.
 */
function openSlots(): Promise<Database> {
  return openDB('notes', 1, {
    upgrade(database) {
      const slots = database.createObjectStore('slots');
      for (const slot of [0, 1]) void slots.put(randomBytes(SLOT_BYTES), slot);
    },
  });
}

async function withSlots<T>(use: (database: Database) => Promise<T>): Promise<T> {
  if (!mayKeep()) throw new SaysoError('forbidden');
  const database = await openSlots();
  return use(database).finally(() => {
    database.close();
  });
}

export function prepareSlots(): Promise<void> {
  return withSlots(() => Promise.resolve());
}

/** One window's part of a slot. No other window touches it until it is released. */
export class Lane {
  private constructor(
    private readonly slot: number,
    private readonly index: number,
    readonly release: () => void,
  ) {}

  /** Every lane that no other window holds. The browser releases a window's lanes if it dies. */
  static async claimFree(slot: number): Promise<Lane[]> {
    const claim = (index: number): Promise<Lane | undefined> =>
      new Promise((claimed, failed) => {
        navigator.locks
          .request(`lane ${index}`, { ifAvailable: true }, (lock) => {
            return new Promise<void>((release) => {
              claimed(lock ? new Lane(slot, index, release) : undefined);
              if (!lock) release();
            });
          })
          .catch(failed);
      });
    const lanes = await Promise.all(Array.from({ length: MAX_WINDOWS }, (_, index) => claim(index)));
    return lanes.filter((lane) => lane !== undefined);
  }

  static readSlot(slot: number): Promise<Uint8Array | undefined> {
    return withSlots((database) => database.get('slots', slot));
  }

  within(slotBytes: Uint8Array): Uint8Array {
    return slotBytes.subarray(this.index * ENVELOPE_BYTES, (this.index + 1) * ENVELOPE_BYTES);
  }

  write(envelope: Uint8Array): Promise<void> {
    return withSlots(async (database) => {
      const { store, done } = database.transaction('slots', 'readwrite', { durability: 'strict' });
      const rewrite = async (): Promise<void> => {
        // Both are written, so that the browser's own files do not show which slot is in use.
        for (const slot of [0, 1]) {
          const bytes = (await store.get(slot)) ?? randomBytes(SLOT_BYTES);
          if (slot === this.slot) this.within(bytes).set(envelope);
          await store.put(bytes, slot);
        }
      };
      await Promise.all([rewrite(), done]);
    });
  }

  clear(): Promise<void> {
    return this.write(randomBytes(ENVELOPE_BYTES));
  }
}
