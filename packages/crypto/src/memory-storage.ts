import { SaysoError } from '@sayso/protocol/errors';
import type { Storage, StorageFile, VaultFiles } from './storage.ts';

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

  create(contents: { vault: Uint8Array; store: Uint8Array }): Promise<void> {
    if (this.files) return Promise.reject(new SaysoError('already_exists'));
    this.files = { vault: new MemoryFile(contents.vault), store: new MemoryFile(contents.store) };
    return Promise.resolve();
  }

  open(): Promise<VaultFiles> {
    if (!this.files) return Promise.reject(new SaysoError('no_vault'));
    return Promise.resolve({ ...this.files, close: () => Promise.resolve() });
  }
}
