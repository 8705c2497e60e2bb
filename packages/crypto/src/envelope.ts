import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { concatBytes, utf8ToBytes } from '@noble/ciphers/utils.js';
import { x25519 } from '@noble/curves/ed25519.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { ENVELOPE_BYTES } from '@sayso/protocol/limits';
import { viewOf } from './block.ts';
import { KEY_BYTES, NONCE_BYTES, TAG_BYTES } from './primitives.ts';
import { randomBytes } from './random.ts';
import type { Secret } from './secret.ts';

const HEADER_BYTES = NONCE_BYTES + KEY_BYTES + TAG_BYTES;
const OVERHEAD_BYTES = HEADER_BYTES + 4 + TAG_BYTES;
export const ENVELOPE_CAPACITY = ENVELOPE_BYTES - OVERHEAD_BYTES;

type Cipher = ReturnType<typeof xchacha20poly1305>;

function cipherFor(label: 'header' | 'body', material: Uint8Array, nonce: Uint8Array): Cipher {
  return xchacha20poly1305(
    hkdf(sha256, material, nonce, utf8ToBytes(`sayso envelope ${label}`), KEY_BYTES),
    nonce,
  );
}

export function publicKeyOf(privateKey: Secret): Uint8Array {
  // SECURITY: only the public half leaves the callback.
  return privateKey.expose((bytes) => x25519.getPublicKey(bytes));
}

/**
 * Seals to a public key, in `size` bytes, so that what is kept cannot be read back by its keeper. A bare
 * X25519 key can be told from random bytes, so the one-time key is itself sealed, under the public key.
 */
export function sealEnvelope(publicKey: Uint8Array, message: Uint8Array, size = ENVELOPE_BYTES): Uint8Array {
  if (message.length > size - OVERHEAD_BYTES)
    throw new RangeError('The message does not fit in an envelope.');
  const nonce = randomBytes(NONCE_BYTES);
  const oneTime = x25519.keygen();
  const shared = x25519.getSharedSecret(oneTime.secretKey, publicKey);
  const material = concatBytes(shared, oneTime.publicKey, publicKey);
  const padded = new Uint8Array(size - HEADER_BYTES - TAG_BYTES);
  viewOf(padded).setUint32(0, message.length);
  padded.set(message, 4);
  const header = cipherFor('header', publicKey, nonce).encrypt(oneTime.publicKey);
  const body = cipherFor('body', material, nonce).encrypt(padded);
  for (const bytes of [oneTime.secretKey, shared, material, padded]) bytes.fill(0);
  return concatBytes(nonce, header, body);
}

function tryDecrypt(cipher: Cipher, sealed: Uint8Array): Uint8Array | undefined {
  try {
    return cipher.decrypt(sealed);
  } catch {
    return undefined;
  }
}

function oneTimeKeyOf(publicKey: Uint8Array, envelope: Uint8Array): Uint8Array | undefined {
  if (envelope.length < OVERHEAD_BYTES) return undefined;
  const cipher = cipherFor('header', publicKey, envelope.subarray(0, NONCE_BYTES));
  return tryDecrypt(cipher, envelope.subarray(NONCE_BYTES, HEADER_BYTES));
}

/** Tells an envelope for this key from random bytes, without opening it. */
export function isAddressedTo(publicKey: Uint8Array, envelope: Uint8Array): boolean {
  return oneTimeKeyOf(publicKey, envelope) !== undefined;
}

export function openEnvelope(privateKey: Secret, envelope: Uint8Array): Uint8Array | undefined {
  const publicKey = publicKeyOf(privateKey);
  const oneTimeKey = oneTimeKeyOf(publicKey, envelope);
  if (!oneTimeKey) return undefined;
  // SECURITY: the key agreement reads the private key during this call only.
  const shared = privateKey.expose((bytes) => x25519.getSharedSecret(bytes, oneTimeKey));
  const cipher = cipherFor(
    'body',
    concatBytes(shared, oneTimeKey, publicKey),
    envelope.subarray(0, NONCE_BYTES),
  );
  const padded = tryDecrypt(cipher, envelope.subarray(HEADER_BYTES));
  return padded?.subarray(4, 4 + viewOf(padded).getUint32(0));
}
