import { randomHex } from '@sayso/crypto/random';
import type { FileFacts } from '@sayso/protocol';
import { FILE_CHUNK_BYTES, MAX_FILE_BYTES, MAX_FILE_NAME_CHARACTERS } from '@sayso/protocol/limits';
import { blobOf } from '../browser/download.ts';
import type { Connection } from '../host/connection.ts';
import { Explained, t } from '../locales/text.ts';

/** For systems that give a file no type. */
const TYPES: Partial<Record<string, string>> = {
  heic: 'image/heic',
  heif: 'image/heif',
  pdf: 'application/pdf',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  png: 'image/png',
};

export const isPhoto = ({ type }: FileFacts): boolean => type.startsWith('image/');

/** Not SVG, which is a document rather than a picture. */
export const isDrawable = ({ type, size }: FileFacts): boolean =>
  /^image\/(jpeg|png|gif|webp|avif|bmp)$/.test(type) && size <= 30 * 1024 * 1024;

export async function* readStored(
  connection: Connection,
  { id, chunks }: FileFacts,
): AsyncGenerator<Uint8Array> {
  for (let index = 0; index < chunks; index++)
    yield (await connection.call('files.read', { id, index })).bytes;
}

export function storedBlob(connection: Connection, file: FileFacts): Promise<Blob> {
  return blobOf(readStored(connection, file), file.type);
}

/** Stores a file unchanged, a chunk at a time, and resolves with its id. A failure leaves none of it. */
export async function store(
  connection: Connection,
  file: File,
  onProgress: (fraction: number) => void,
): Promise<string> {
  const type = file.type || (TYPES[file.name.toLowerCase().replace(/.*\./, '')] ?? '');
  if (!/^(image\/[\w.+-]{1,40}|application\/pdf)$/.test(type) || file.size === 0)
    throw new Explained(t.files.wrongKind(file.name));
  if (file.size > MAX_FILE_BYTES) throw new Explained(t.files.tooLarge(file.name));
  const facts = { id: randomHex(12), name: file.name.slice(-MAX_FILE_NAME_CHARACTERS), type };
  try {
    for (let index = 0, at = 0; at < file.size; index++, at += FILE_CHUNK_BYTES) {
      onProgress(at / file.size);
      const bytes = new Uint8Array(await file.slice(at, at + FILE_CHUNK_BYTES).arrayBuffer());
      await connection.call('files.append', { ...facts, index, bytes });
    }
    return facts.id;
  } catch (error) {
    await connection.call('files.abandon', { id: facts.id }).catch(() => undefined);
    throw error;
  }
}
