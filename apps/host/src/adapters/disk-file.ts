import { readSync, writeSync } from 'node:fs';
import { chmod, open, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Chunks, StorageFile } from '@sayso/crypto';
import { tryLock } from 'fs-native-extensions';
import { explainDiskError, ifMissing } from './disk-errors.ts';
import { randomHex } from '@sayso/crypto/random';

/** Windows enforces locks on the bytes that they cover, so the locked byte lies past any real content. */
const LOCK_RANGE: [offset: number, length: number] = process.platform === 'win32' ? [2 ** 50, 1] : [0, 0];

/** Handing this little to another thread takes many times as long as copying it. */
const SMALL_BYTES = 4096;
/** A long run of small steps gives way this often, so that Hide is still heard. */
const TURN_MS = 4;

export class DiskFile implements StorageFile {
  #gaveWayAt = 0;

  private constructor(private readonly handle: FileHandle) {}

  /** A file that this creates is private from its first moment. */
  static async open(path: string, flags: 'r' | 'r+' | 'a' | 'wx'): Promise<DiskFile> {
    return new DiskFile(await open(path, flags, 0o600));
  }

  /** The system releases the lock when the file is closed or the process dies. */
  tryLock(kind: 'shared' | 'exclusive'): boolean {
    return tryLock(this.handle.fd, ...LOCK_RANGE, { shared: kind === 'shared' });
  }

  async size(): Promise<number> {
    return (await this.handle.stat().catch(explainDiskError)).size;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = Buffer.allocUnsafeSlow(length);
    let filled = 0;
    while (filled < length) {
      const range = [bytes, filled, length - filled, offset + filled] as const;
      const bytesRead = await (
        length <= SMALL_BYTES
          ? this.#atOnce(() => readSync(this.handle.fd, ...range))
          : this.handle.read(...range).then((read) => read.bytesRead)
      ).catch(explainDiskError);
      if (bytesRead === 0) break;
      filled += bytesRead;
    }
    return new Uint8Array(bytes.buffer, 0, filled);
  }

  async write(offset: number, bytes: Uint8Array): Promise<void> {
    for (let done = 0; done < bytes.length;) {
      const range = [bytes, done, bytes.length - done, offset + done] as const;
      done += await (
        bytes.length <= SMALL_BYTES
          ? this.#atOnce(() => writeSync(this.handle.fd, ...range))
          : this.handle.write(...range).then((write) => write.bytesWritten)
      ).catch(explainDiskError);
    }
  }

  truncate(size: number): Promise<void> {
    return this.handle.truncate(size).catch(explainDiskError);
  }

  flush(): Promise<void> {
    return this.handle.datasync().catch(explainDiskError);
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  async #atOnce(step: () => number): Promise<number> {
    if (performance.now() - this.#gaveWayAt > TURN_MS) {
      await nextTurn();
      this.#gaveWayAt = performance.now();
    }
    return step();
  }
}

export async function writeWhole(path: string, flags: 'wx' | 'r+', chunks: Chunks): Promise<void> {
  const file = await DiskFile.open(path, flags);
  try {
    let size = 0;
    for await (const chunk of chunks) {
      await file.write(size, chunk);
      size += chunk.length;
    }
    await file.truncate(size);
    await file.flush();
  } finally {
    await file.close();
  }
}

interface Replacing {
  /** Where it is written first. It must not exist. */
  readonly draft?: string;
  /** It may throw, and then nothing is replaced. */
  readonly beforeRename?: (draft: string) => Promise<void>;
}

/** The file is afterwards all old or all new, and keeps its permissions. */
export async function replaceFile(
  path: string,
  chunks: Chunks,
  { draft = `${path}.${randomHex(4)}.part`, beforeRename }: Replacing = {},
): Promise<void> {
  try {
    await writeWhole(draft, 'wx', chunks);
    const stats = await stat(path).catch(ifMissing);
    if (stats) await chmod(draft, stats.mode & 0o777);
    await beforeRename?.(draft);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw error;
  }
  await flushFolder(dirname(path));
}

export async function flushFolder(path: string): Promise<void> {
  // Windows cannot flush a folder; NTFS journals its entries.
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}
