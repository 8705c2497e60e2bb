import { utf8ToBytes } from '@noble/ciphers/utils.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { KEY_BYTES } from './primitives.ts';
import { Secret } from './secret.ts';

/** The X25519 private key that a passkey's PRF output stands for. Zeroes `output`. */
export function keyFromPrf(output: Uint8Array, salt: Uint8Array): Secret {
  const key = Secret.take(hkdf(sha256, output, salt, utf8ToBytes('sayso passkey key'), KEY_BYTES));
  output.fill(0);
  return key;
}
