import { BlobReader, ZipReader, type FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { isSignedBy } from '@sayso/crypto/signing';
import { SaysoError } from '@sayso/protocol/errors';
import { createSHA256 } from 'hash-wasm';
import * as z from 'zod/mini';

const MAX_MANIFEST_BYTES = 4 * 1024 * 1024;

const signedSchema = z.object({
  publicKey: z.string().check(z.regex(/^[0-9a-f]{64}$/)),
  signature: z.string(),
});
const manifestSchema = z.object({
  format: z.literal('sayso bundle 1'),
  files: z.array(z.object({ path: z.string(), size: z.int(), sha256: z.string() })),
});

export interface Verdict {
  readonly publicKey: string;
  readonly fileCount: number;
}

/** `path` is the archive's own text, and may hold anything. */
export class BadBundle extends SaysoError {
  constructor(
    readonly fault: 'unreadable' | 'signature' | 'changed' | 'missing' | 'added',
    readonly path = '',
  ) {
    super('bad_bundle');
  }
}

/** Stops at `limit`, so that a small archive cannot unpack without end. */
async function readEntry(
  entry: FileEntry,
  limit: number,
  take: (chunk: Uint8Array) => void,
): Promise<number> {
  let size = 0;
  const write = (chunk: Uint8Array): void => {
    if ((size += chunk.length) > limit) throw new BadBundle('changed', entry.filename);
    take(chunk);
  };
  await entry.getData(new WritableStream({ write }));
  return size;
}

async function check(archive: Blob): Promise<Verdict> {
  // Strict, so that no other tool can find different files in it.
  const zip = new ZipReader(new BlobReader(archive), {
    useWebWorkers: false,
    strictness: 'strict',
    checkOverlappingEntry: true,
  });
  const entries = new Map<string, FileEntry>();
  for (const entry of await zip.getEntries()) {
    if (entry.directory) continue;
    if (entries.has(entry.filename) || entry.symlink) throw new BadBundle('added', entry.filename);
    entries.set(entry.filename, entry);
  }
  const take = (path: string): FileEntry => {
    const entry = entries.get(path);
    if (!entry) throw new BadBundle('missing', path);
    entries.delete(path);
    return entry;
  };
  const whole = async (path: string): Promise<Uint8Array> => {
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    await readEntry(take(path), MAX_MANIFEST_BYTES, (chunk) => chunks.push(chunk.slice()));
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  };
  const json = (bytes: Uint8Array): unknown => JSON.parse(new TextDecoder().decode(bytes));

  const manifest = await whole('manifest.json');
  const signed = signedSchema.parse(json(await whole('signature.json')));
  if (!isSignedBy(signed, manifest)) throw new BadBundle('signature');
  const { files } = manifestSchema.parse(json(manifest));
  const hash = await createSHA256();
  for (const { path, size, sha256 } of files) {
    hash.init();
    await readEntry(take(path), Math.min(size, 1000 * archive.size), (chunk) => hash.update(chunk));
    if (hash.digest() !== sha256) throw new BadBundle('changed', path);
  }
  for (const path of entries.keys()) throw new BadBundle('added', path);
  return { publicKey: signed.publicKey, fileCount: files.length };
}

/** Throws `BadBundle` unless the archive holds exactly the files that its key signed. */
export function verifyBundle(archive: Blob): Promise<Verdict> {
  return check(archive).catch((error: unknown) => {
    throw error instanceof BadBundle ? error : new BadBundle('unreadable');
  });
}
