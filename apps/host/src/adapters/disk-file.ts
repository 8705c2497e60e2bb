import { open, type FileHandle } from 'node:fs/promises';
import type { Chunks, StorageFile } from '@sayso/crypto';
import { tryLock } from 'fs-native-extensions';
import { explainDiskError } from './disk-errors.ts';

/** Windows enforces locks on the bytes that they cover, so the locked byte lies past any real content. */
const LOCK_RANGE: [offset: number, length: number] = process.platform === 'win32' ? [2 ** 50, 1] : [0, 0];

export class DiskFile implements StorageFile {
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
      const { bytesRead } = await this.handle
        .read(bytes, filled, length - filled, offset + filled)
        .catch(explainDiskError);
      if (bytesRead === 0) break;
      filled += bytesRead;
    }
    return new Uint8Array(bytes.buffer, 0, filled);
  }

  async write(offset: number, bytes: Uint8Array): Promise<void> {
    for (let done = 0; done < bytes.length;) {
      done += (
        await this.handle.write(bytes, done, bytes.length - done, offset + done).catch(explainDiskError)
      ).bytesWritten;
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

export async function flushFolder(path: string): Promise<void> {
  // Windows cannot flush a folder; NTFS journals its entries.
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}
