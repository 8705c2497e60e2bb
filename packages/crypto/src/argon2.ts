import { argon2id } from 'hash-wasm';

/** Fixed, so that no file can ask for a cheaper or a ruinous derivation. */
export const ARGON2_COST = { memorySize: 65_536, iterations: 3, parallelism: 4, hashLength: 32 } as const;

/** Holds its thread for about half a second: call it in a worker. Zeroes `password`. */
export async function deriveArgon2id(password: Uint8Array, salt: Uint8Array): Promise<Uint8Array> {
  try {
    return await argon2id({ ...ARGON2_COST, password, salt, outputType: 'binary' });
  } finally {
    password.fill(0);
  }
}
