import { bytesToHex } from '@noble/ciphers/utils.js';

/** Web Crypto fills at most this much in one call. */
const RANDOM_QUOTA = 65_536;

export function randomBytes(length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let at = 0; at < length; at += RANDOM_QUOTA)
    crypto.getRandomValues(bytes.subarray(at, at + RANDOM_QUOTA));
  return bytes;
}

export function randomHex(byteCount: number): string {
  return bytesToHex(randomBytes(byteCount));
}
