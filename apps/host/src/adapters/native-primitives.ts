import { argon2 } from 'node:crypto';
import { promisify } from 'node:util';
import { ARGON2_COST, Secret, TAG_BYTES, type Allocate, type Primitives } from '@sayso/crypto';
import sodium from 'sodium-native';

/** Pages that are kept out of swap and core dumps, between guard pages. */
const allocateLocked: Allocate = (length) => {
  const bytes = sodium.sodium_malloc(length);
  return {
    bytes,
    release() {
      sodium.sodium_free(bytes);
    },
  };
};

/** libsodium reads keys where they lie, so they never leave locked memory. */
export const nativePrimitives: Primitives = {
  allocate: allocateLocked,

  async stretch(passphrase, salt) {
    const { memorySize: memory, iterations: passes, parallelism, hashLength: tagLength } = ARGON2_COST;
    // SECURITY: the copy is zeroed as soon as the derivation ends.
    const message = passphrase.expose((bytes) => Uint8Array.from(bytes));
    const key = await promisify(argon2)('argon2id', {
      message,
      nonce: salt,
      memory,
      passes,
      parallelism,
      tagLength,
    }).finally(() => message.fill(0));
    return Secret.take(key, allocateLocked);
  },

  encrypt(key, nonce, context, plaintext) {
    const sealed = new Uint8Array(plaintext.length + TAG_BYTES);
    // SECURITY: libsodium reads the key during this call only.
    key.expose((bytes) =>
      sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(sealed, plaintext, context, null, nonce, bytes),
    );
    return sealed;
  },

  decrypt(key, nonce, context, sealed) {
    const plaintext = new Uint8Array(sealed.length - TAG_BYTES);
    // SECURITY: as in encrypt. The catch is inside, so that a disposed key is not mistaken for a wrong one.
    return key.expose((bytes) => {
      try {
        sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(plaintext, null, sealed, context, nonce, bytes);
        return plaintext;
      } catch {
        return undefined;
      }
    });
  },
};
