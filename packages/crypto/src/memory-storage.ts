import { SaysoError } from '@sayso/protocol/errors';
import type { Contents, Storage, StorageFile, VaultFiles } from './storage.ts';

export class MemoryFile implements StorageFile {
  constructor(public bytes: Uint8Array) {}

  size(): Promise<number> {
    return Promise.resolve(this.bytes.length);
  }

  read(offset: number, length: number): Promise<Uint8Array> {
    return Promise.resolve(this.bytes.slice(offset, offset + length));
  }

  write(offset: number, bytes: Uint8Array): Promise<void> {
    if (offset + bytes.length > this.bytes.length) this.#resize(offset + bytes.length);
    this.bytes.set(bytes, offset);
    return Promise.resolve();
  }

  truncate(size: number): Promise<void> {
    this.#resize(size);
    return Promise.resolve();
  }

  flush(): Promise<void> {
    return Promise.resolve();
  }

  #resize(size: number): void {
    const resized = new Uint8Array(size);
    resized.set(this.bytes.subarray(0, size));
    this.bytes = resized;
  }
}

export class MemoryStorage implements Storage {
  constructor(public files?: { vault: MemoryFile; store: MemoryFile }) {}

  readVault(): Promise<Uint8Array | undefined> {
    return Promise.resolve(this.files?.vault.bytes.slice());
  }

  async create({ vault, store }: Contents): Promise<void> {
    const chunks: Uint8Array[] = [];
    for await (const chunk of store) chunks.push(chunk);
    if (this.files) throw new SaysoError('already_exists');
    const whole = new MemoryFile(new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0)));
    let at = 0;
    for (const chunk of chunks) {
      whole.bytes.set(chunk, at);
      at += chunk.length;
    }
    this.files = { vault: new MemoryFile(vault), store: whole };
  }

  wipe(): void {
    this.files?.vault.bytes.fill(0);
    this.files = undefined;
  }

  open(): Promise<VaultFiles> {
    if (!this.files) return Promise.reject(new SaysoError('no_vault'));
    return Promise.resolve({ ...this.files, close: () => Promise.resolve() });
  }
}
