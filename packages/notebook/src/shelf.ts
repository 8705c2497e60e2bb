import { readJson, jsonChange, listJson, type Change, type Store } from '@sayso/crypto';
import type { CallInput, FileFacts } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { FILE_CHUNK_BYTES, MAX_FILE_BYTES } from '@sayso/protocol/limits';

const ABOUT = 'file/about/';
const MAX_CHUNKS = 100_000;

/** Few enough that other saves get a turn while a large file is erased. */
const CHUNKS_PER_ERASURE = 16;

const chunkKey = (id: string, index: number): string =>
  `file/chunk/${id}/${index.toString(16).padStart(6, '0')}`;

interface StoredFile extends FileFacts {
  /** The notes that have it. With none, it lasts only while a draft has it. */
  readonly owners: readonly string[];
}

/** Attachments and recordings, byte for byte, in chunks. */
export class Shelf {
  /** Written since the unlock, so perhaps still on their way into a draft. */
  readonly #fresh = new Set<string>();
  /** Being erased, so no longer to be had. */
  readonly #condemned = new Set<string>();

  constructor(private readonly store: Store) {}

  /** Those that exist. */
  async about(ids: readonly string[]): Promise<StoredFile[]> {
    const present = ids.filter((id) => !this.#condemned.has(id));
    const files = await Promise.all(
      present.map(async (id) => await readJson<StoredFile>(this.store, ABOUT + id)),
    );
    return files.filter((file) => file !== undefined);
  }

  async read(id: string, index: number): Promise<Uint8Array> {
    const bytes = await this.store.get(chunkKey(id, index));
    if (!bytes) throw new SaysoError('not_found', 'Part of that file is missing.');
    return bytes;
  }

  /** A file that a note has can never be added to. */
  async appending({ id, name, type, index, bytes }: CallInput<'files.append'>): Promise<Change[]> {
    const [file = { id, name, type, size: 0, chunks: 0, owners: [] }] = await this.about([id]);
    if (index !== file.chunks || file.owners.length > 0 || this.#condemned.has(id))
      throw new SaysoError('conflict', 'That is not the next part of an unfinished file.');
    const size = file.size + bytes.length;
    if (bytes.length > FILE_CHUNK_BYTES || size > MAX_FILE_BYTES || index >= MAX_CHUNKS)
      throw new SaysoError('too_large', 'That file is too large.');
    this.#fresh.add(id);
    return [
      { key: chunkKey(id, index), value: bytes },
      jsonChange(ABOUT + id, { ...file, size, chunks: index + 1 }),
    ];
  }

  async owning(
    noteId: string,
    before: readonly string[] = [],
    after: readonly string[] = [],
  ): Promise<Change[]> {
    return (await this.about([...new Set([...before, ...after])])).map((file) => {
      const others = file.owners.filter((owner) => owner !== noteId);
      return jsonChange(ABOUT + file.id, {
        ...file,
        owners: after.includes(file.id) ? [...others, noteId] : others,
      });
    });
  }

  /** What an interrupted upload or erasure may have left. */
  async leftovers(): Promise<string[]> {
    const files = await listJson<StoredFile>(this.store, { prefix: ABOUT });
    return files.filter(({ id, owners }) => owners.length === 0 && !this.#fresh.has(id)).map(({ id }) => id);
  }

  /** Marks those that no note has, and returns the slow work of erasing them. */
  async condemn(ids: readonly string[]): Promise<() => Promise<void>> {
    const files = (await this.about(ids)).filter(({ owners }) => owners.length === 0);
    for (const { id } of files) this.#condemned.add(id);
    return async () => {
      for (const { id, chunks } of files) {
        const keys = [...Array.from({ length: chunks }, (_, index) => chunkKey(id, index)), ABOUT + id];
        for (let at = 0; at < keys.length; at += CHUNKS_PER_ERASURE)
          await this.store.commit(keys.slice(at, at + CHUNKS_PER_ERASURE).map((key) => ({ key })));
        this.#condemned.delete(id);
      }
    };
  }
}
