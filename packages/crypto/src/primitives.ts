import type { Allocate, Secret } from './secret.ts';

export const KEY_BYTES = 32;
export const NONCE_BYTES = 24;
export const TAG_BYTES = 16;

/** What differs between a browser and the host. Every implementation gives the same bytes. */
export interface Primitives {
  /** Memory for long-lived keys. */
  readonly allocate: Allocate;
  /** Argon2id at `ARGON2_COST`. */
  stretch(passphrase: Secret, salt: Uint8Array): Promise<Secret>;
  /** XChaCha20-Poly1305: the ciphertext, then the tag. */
  encrypt(key: Secret, nonce: Uint8Array, context: Uint8Array, plaintext: Uint8Array): Uint8Array;
  /** Undefined when the key, the context or any byte is wrong. */
  decrypt(key: Secret, nonce: Uint8Array, context: Uint8Array, sealed: Uint8Array): Uint8Array | undefined;
}

/** Fixed, so that no file can ask for a cheaper or a ruinous derivation. */
export const ARGON2_COST = { memorySize: 65_536, iterations: 3, parallelism: 4, hashLength: 32 } as const;
