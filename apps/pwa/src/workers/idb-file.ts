import type { StorageFile } from '@sayso/crypto';
import { SaysoError } from '@sayso/protocol/errors';
import type { IDBPDatabase } from 'idb';

/** Holds blocks of both regions, and is below the size at which Chromium gives a value a file of its own. */
const PIECE_BYTES = 32 * 1024;
const MAX_WAITING_PIECES = 128;

export type FileName = 'vault' | 'store';

export type Database = IDBPDatabase<{
  pieces: { key: [FileName, number]; value: Uint8Array };
  facts: { key: string; value: unknown };
}>;

/** For `.catch`. */
export function explainBrowserError(error: unknown): never {
  if (error instanceof SaysoError) throw error;
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  throw new SaysoError(isFull ? 'disk_full' : 'disk_failed');
}

/** A file in IndexedDB. Writes wait in memory, and a flush is one durable transaction. */
export class IdbFile implements StorageFile {
  #waiting = new Map<number, Uint8Array>();
  #size: number | undefined;

  constructor(
    private readonly database: Database,
    private readonly name: FileName,
  ) {}

  async size(): Promise<number> {
    const stored = this.#size ?? (await this.database.get('facts', this.name).catch(explainBrowserError));
    return (this.#size ??= Number(stored ?? 0));
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, (await this.size()) - offset)));
    await Promise.all(
      spansOf(offset, bytes.length).map(async ({ index, from, to, at }) =>
        bytes.set((await this.#piece(index)).subarray(from, to), at),
      ),
    );
    return bytes;
  }

  async write(offset: number, bytes: Uint8Array): Promise<void> {
    this.#size = Math.max(await this.size(), offset + bytes.length);
    for (const { index, from, to, at } of spansOf(offset, bytes.length)) {
      const piece = to - from === PIECE_BYTES ? new Uint8Array(PIECE_BYTES) : await this.#piece(index);
      piece.set(bytes.subarray(at, at + to - from), from);
      this.#waiting.set(index, piece);
    }
    if (this.#waiting.size >= MAX_WAITING_PIECES) await this.flush();
  }

  truncate(size: number): Promise<void> {
    this.#size = size;
    return this.flush();
  }

  async flush(): Promise<void> {
    const size = await this.size();
    const pieces = this.#waiting;
    this.#waiting = new Map();
    try {
      const transaction = this.database.transaction(['pieces', 'facts'], 'readwrite', {
        durability: 'strict',
      });
      const store = transaction.objectStore('pieces');
      const requests = [
        ...[...pieces].map(([index, piece]) => store.put(piece, [this.name, index])),
        store.delete(IDBKeyRange.bound([this.name, Math.ceil(size / PIECE_BYTES)], [this.name, Infinity])),
        transaction.objectStore('facts').put(size, this.name),
      ];
      // Only the transaction's own error names a full quota.
      await Promise.all([transaction.done, Promise.allSettled(requests)]).catch((error: unknown) => {
        throw transaction.error ?? error;
      });
    } catch (error) {
      this.#size = undefined;
      explainBrowserError(error);
    }
  }

  /** A piece that has gone reads as zeros, which the store reports as damage. */
  async #piece(index: number): Promise<Uint8Array> {
    const piece =
      this.#waiting.get(index) ??
      (await this.database.get('pieces', [this.name, index]).catch(explainBrowserError));
    return piece ?? new Uint8Array(PIECE_BYTES);
  }
}

/** Each piece that a range touches: the part of the piece, and where in the range that part begins. */
function spansOf(offset: number, length: number): { index: number; from: number; to: number; at: number }[] {
  const spans = [];
  for (let at = 0; at < length;) {
    const from = (offset + at) % PIECE_BYTES;
    const to = Math.min(PIECE_BYTES, from + length - at);
    spans.push({ index: Math.floor((offset + at) / PIECE_BYTES), from, to, at });
    at += to - from;
  }
  return spans;
}
