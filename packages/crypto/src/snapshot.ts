import { concatBytes } from '@noble/ciphers/utils.js';
import { SaysoError } from '@sayso/protocol/errors';
import { VAULT_BYTES } from './sizes.ts';
import type { Contents, Storage, VaultFiles } from './storage.ts';
import { refuseIfMade } from './vault.ts';

const HEADER_BYTES = 64;
const HEADER = /^sayso backup (\d+) (?:([0-9a-f]{24}) (\d+) *\n$)?/;
const VERSION = '1';
const CHUNK_BYTES = 512 * 1024;

export async function snapshotSize({ store }: VaultFiles): Promise<number> {
  return HEADER_BYTES + VAULT_BYTES + (await store.size());
}

/** What a backup holds: a header, then both files as they are, and so both vaults. Nothing may write meanwhile. */
export async function* snapshotOf({ vault, store }: VaultFiles, id: string): AsyncGenerator<Uint8Array> {
  const size = await store.size();
  yield new TextEncoder().encode(`${`sayso backup ${VERSION} ${id} ${size}`.padEnd(HEADER_BYTES - 1)}\n`);
  yield await vault.read(0, VAULT_BYTES);
  for (let at = 0; at < size; at += CHUNK_BYTES) yield await store.read(at, CHUNK_BYTES);
}

function notABackup(): SaysoError {
  return new SaysoError(
    'bad_backup',
    'That file opened, but it is not a whole Sayso backup. Nothing was changed.',
  );
}

export interface Snapshot extends Contents {
  readonly id: string;
  /** Throws at its end unless it was whole. */
  readonly store: AsyncIterable<Uint8Array>;
}

export async function openSnapshot(chunks: AsyncGenerator<Uint8Array>): Promise<Snapshot> {
  const storeStart = HEADER_BYTES + VAULT_BYTES;
  let start: Uint8Array = new Uint8Array();
  while (start.length < storeStart) {
    const next = await chunks.next();
    if (next.done) throw notABackup();
    start = concatBytes(start, next.value);
  }
  const [, version, id, size] = HEADER.exec(new TextDecoder().decode(start.subarray(0, HEADER_BYTES))) ?? [];
  if (version !== undefined && version !== VERSION)
    throw new SaysoError(
      'newer_format',
      'A newer Sayso wrote this backup. Nothing was changed. Update Sayso.',
    );
  if (id === undefined) throw notABackup();

  async function* store(): AsyncGenerator<Uint8Array> {
    let left = Number(size) - (start.length - storeStart);
    yield start.subarray(storeStart);
    for await (const chunk of chunks) {
      if ((left -= chunk.length) < 0) break;
      yield chunk;
    }
    if (left !== 0) throw notABackup();
  }
  return { id, vault: start.slice(HEADER_BYTES, storeStart), store: store() };
}

/** Never replaces a vault, and leaves none unless the whole snapshot arrived. */
export async function restoreSnapshot(storage: Storage, chunks: AsyncGenerator<Uint8Array>): Promise<void> {
  await refuseIfMade(storage);
  await storage.create(await openSnapshot(chunks));
}
