/** A write may be torn, reordered or lost until `flush` resolves. Failures are `SaysoError`s. */
export interface StorageFile {
  size(): Promise<number>;
  /** Shorter than `length` only at the end of the file. */
  read(offset: number, length: number): Promise<Uint8Array>;
  write(offset: number, bytes: Uint8Array): Promise<void>;
  truncate(size: number): Promise<void>;
  flush(): Promise<void>;
}

export interface VaultFiles {
  readonly vault: StorageFile;
  readonly store: StorageFile;
  close(): Promise<void>;
}

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface Contents {
  readonly vault: Uint8Array;
  readonly store: Chunks;
}

export type Access = 'read' | 'write';

/** The one home of a `vault` and its `store`. */
export interface Storage {
  /** Undefined only when there has never been a vault here. */
  readVault(): Promise<Uint8Array | undefined>;
  /** Makes both files, flushed, or neither. Never replaces a vault. */
  create(contents: Contents): Promise<void>;
  /** Refused with `in_use` while anyone else has the files open for writing. */
  open(access: Access): Promise<VaultFiles>;
}
