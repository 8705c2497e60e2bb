import { ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { Signed } from '@sayso/crypto/signing';
import { chunksOf, streamOf } from '@sayso/crypto/streams';
import type { FileFacts } from '@sayso/protocol';
import { createSHA256 } from 'hash-wasm';
import type { Entry, Wording } from './entries.ts';
import { MANIFEST_START } from './signs.ts';
import { toMarkdown } from './markdown.ts';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface BundlePorts {
  /** `isOriginal` is false for a photo that was redrawn to drop its location. */
  read(file: FileFacts): Promise<{ chunks: Chunks; name: string; isOriginal: boolean }>;
  sign(manifest: Uint8Array): Promise<Signed>;
}

/** The earliest that the format can hold, so that the archive adds no time that was not chosen. */
const NO_TIME = new Date(1980, 0, 1);

const encode = (text: string): Uint8Array[] => [new TextEncoder().encode(text)];

/** One that every system can unpack, and that cannot leave its folder. */
function safeName(name: string): string {
  return Array.from(
    name
      .normalize('NFC')
      .replace(/[\p{C}<>:"/\\|?*]/gu, '_')
      .replace(/[. ]+$/, ''),
  )
    .slice(-60)
    .join('');
}

async function fill(
  zip: ZipWriter<unknown>,
  entries: readonly Entry[],
  words: Wording,
  ports: BundlePorts,
): Promise<void> {
  const listed: { path: string; size: number; sha256: string }[] = [];
  const hash = await createSHA256();
  async function add(path: string, chunks: Chunks): Promise<void> {
    let size = 0;
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        size += chunk.length;
        hash.update(chunk);
        yield chunk;
      }
    }
    hash.init();
    await zip.add(path, streamOf(hashed()));
    listed.push({ path, size, sha256: hash.digest() });
  }

  const described = [];
  for (const entry of entries) {
    const files = [];
    for (const [index, file] of entry.files.entries()) {
      const { chunks, name, isOriginal } = await ports.read(file);
      const path = `files/${entry.number}-${index + 1} ${safeName(name)}`.trim();
      await add(path, chunks);
      files.push({ path, name, isOriginal });
    }
    described.push({ ...entry, files });
  }
  await add('entries.md', encode(toMarkdown(entries, words)));
  await add('entries.json', encode(`${JSON.stringify(described, undefined, 2)}\n`));

  const manifest = new TextEncoder().encode(
    `${MANIFEST_START},"files":[\n${listed.map((file) => JSON.stringify(file)).join(',\n')}\n]}\n`,
  );
  const signed = await ports.sign(manifest);
  await add('manifest.json', [manifest]);
  await add('signature.json', encode(`${JSON.stringify(signed, undefined, 2)}\n`));
  await zip.close();
}

/** A ZIP archive, made as it is read. Nothing in it is compressed, so the originals are there byte for byte. */
export async function* bundleOf(
  entries: readonly Entry[],
  words: Wording,
  ports: BundlePorts,
): AsyncGenerator<Uint8Array> {
  let fail: (error: unknown) => void = () => undefined;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    start: (controller) => void (fail = (error) => controller.error(error)),
  });
  const zip = new ZipWriter(writable, {
    level: 0,
    useWebWorkers: false,
    lastModDate: NO_TIME,
    extendedTimestamp: false,
  });
  fill(zip, entries, words, ports).catch((error: unknown) => fail(error));
  yield* chunksOf(readable);
}
