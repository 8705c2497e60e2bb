import { SaysoError } from '@sayso/protocol/errors';

/** Bytes, and the way to give them back once they are zeroed. */
export interface SecretMemory {
  readonly bytes: Uint8Array;
  release(): void;
}

export type Allocate = (length: number) => SecretMemory;

export const allocateOnHeap: Allocate = (length) => ({
  bytes: new Uint8Array(length),
  release: () => undefined,
});

/** A callback that awaited could read the bytes after they were zeroed. */
type Synchronous<T> = T extends PromiseLike<unknown> ? never : T;

function refuse(): never {
  throw new TypeError('A Secret cannot be printed, serialized or cloned.');
}

class SecretBox {
  #memory: SecretMemory | undefined;
  /** An own property that is a function makes `structuredClone` and `postMessage` throw. */
  readonly toJSON: () => never = refuse;

  constructor(memory: SecretMemory) {
    this.#memory = memory;
    Object.freeze(this);
  }

  /** Lends the bytes for one call. Every use needs a `// SECURITY:` comment that says why. */
  expose<T>(use: (bytes: Uint8Array) => T & Synchronous<T>): T {
    if (!this.#memory) throw new SaysoError('locked', 'This Secret has been disposed of.');
    return use(this.#memory.bytes);
  }

  dispose(): void {
    this.#memory?.bytes.fill(0);
    this.#memory?.release();
    this.#memory = undefined;
  }

  toString(): never {
    return refuse();
  }

  [Symbol.toPrimitive](): never {
    return refuse();
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return '[Secret]';
  }
}

/**
 * Key material or a passphrase. The `symbol` half exists only for the compiler, which refuses to
 * interpolate, concatenate or spread a symbol.
 */
export type Secret = SecretBox & symbol;

export const Secret = {
  /** Moves `source` into a new Secret, and zeroes it. */
  take(source: Uint8Array, allocate = allocateOnHeap): Secret {
    const memory = allocate(source.length);
    memory.bytes.set(source);
    source.fill(0);
    return new SecretBox(memory) as Secret;
  },

  random(length: number, allocate = allocateOnHeap): Secret {
    const memory = allocate(length);
    crypto.getRandomValues(memory.bytes as Uint8Array<ArrayBuffer>);
    return new SecretBox(memory) as Secret;
  },
};

/** Runs `use`, then disposes of the secret whether or not it threw. */
export async function consuming<T>(secret: Secret, use: (secret: Secret) => Promise<T>): Promise<T> {
  try {
    return await use(secret);
  } finally {
    secret.dispose();
  }
}
