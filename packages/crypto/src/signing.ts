import * as ed from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { KEY_BYTES } from './primitives.ts';
import { randomBytes } from './random.ts';
import { Secret } from './secret.ts';
import type { Store } from './store/store.ts';

// A Secret is lent only for a synchronous call, which the library can make once it has a hash.
ed.hashes.sha512 = sha512;

/** Ed25519, in hex. */
export interface Signed {
  readonly publicKey: string;
  readonly signature: string;
}

export function signingKeyOf(seed: Secret): string {
  // SECURITY: only the public half leaves the callback.
  return seed.expose((bytes) => bytesToHex(ed.getPublicKey(bytes)));
}

export function sign(seed: Secret, message: Uint8Array): Signed {
  // SECURITY: only the signature leaves the callback.
  const signature = seed.expose((bytes) => bytesToHex(ed.sign(message, bytes)));
  return { publicKey: signingKeyOf(seed), signature };
}

/** By RFC 8032's strict rules, under which no key verifies every message. */
export function isSignedBy({ publicKey, signature }: Signed, message: Uint8Array): boolean {
  try {
    return ed.verify(hexToBytes(signature), message, hexToBytes(publicKey), { zip215: false });
  } catch {
    return false;
  }
}

/** A vault's key for one purpose, made on first use. The caller disposes of it, and makes one call at a time. */
export async function storedSigningKey(store: Store, purpose: string): Promise<Secret> {
  const key = `signing-key/${purpose}`;
  let seed = await store.get(key);
  if (!seed) await store.commit([{ key, value: (seed = randomBytes(KEY_BYTES)) }]);
  return Secret.take(seed);
}
