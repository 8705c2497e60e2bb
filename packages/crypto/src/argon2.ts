import { argon2id } from 'hash-wasm';
import { ARGON2_COST } from './primitives.ts';

/** Holds its thread for about half a second: call it in a worker. Zeroes `password`. */
export async function deriveArgon2id(password: Uint8Array, salt: Uint8Array): Promise<Uint8Array> {
  try {
    return await argon2id({ ...ARGON2_COST, password, salt, outputType: 'binary' });
  } finally {
    password.fill(0);
  }
}
