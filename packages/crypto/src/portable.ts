import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { deriveArgon2id } from './argon2.ts';
import type { Primitives } from './primitives.ts';
import { allocateOnHeap, Secret } from './secret.ts';

/** Runs wherever JavaScript does, and derives keys on the calling thread. */
export const portablePrimitives: Primitives = {
  allocate: allocateOnHeap,

  async stretch(passphrase, salt) {
    // SECURITY: the derivation is asynchronous, so it gets a copy, which it zeroes.
    const password = passphrase.expose((bytes) => bytes.slice());
    return Secret.take(await deriveArgon2id(password, salt));
  },

  encrypt(key, nonce, context, plaintext) {
    // SECURITY: the cipher reads the key during this call only.
    return key.expose((bytes) => xchacha20poly1305(bytes, nonce, context).encrypt(plaintext));
  },

  decrypt(key, nonce, context, sealed) {
    // SECURITY: as in encrypt. The catch is inside, so that a disposed key is not mistaken for a wrong one.
    return key.expose((bytes) => {
      try {
        return xchacha20poly1305(bytes, nonce, context).decrypt(sealed);
      } catch {
        return undefined;
      }
    });
  },
};
