import { SaysoError } from '@sayso/protocol/errors';
import { BLOCK_CAPACITY, viewOf } from './block.ts';
import { KEY_BYTES } from './primitives.ts';
import { Secret, type Allocate } from './secret.ts';

export const FORMAT_VERSION = 1;

const HEADER_BYTES = 8;
/** Text that waits in a browser still opens after this many passphrase changes, less one. */
const INBOX_KEYS_KEPT = 8;

export type Keys = readonly [current: Secret, ...older: Secret[]];

/** One vault's random keys. */
export interface Keyring {
  /** The higher of two copies wins. */
  readonly generation: number;
  /** More than one only while the store is being resealed. */
  readonly storeKeys: Keys;
  readonly inboxKeys: Keys;
}

/** Fresh keys, ahead of those of `previous`, which the result takes over. */
export function nextKeyring(allocate: Allocate, previous?: Keyring): Keyring {
  return {
    generation: (previous?.generation ?? 0) + 1,
    storeKeys: [Secret.random(KEY_BYTES, allocate), ...(previous?.storeKeys ?? [])],
    inboxKeys: [Secret.random(KEY_BYTES, allocate), ...(previous?.inboxKeys ?? [])],
  };
}

/** Disposes of the keys that a resealed store no longer needs. */
export function retireOldKeys({ generation, storeKeys, inboxKeys }: Keyring): Keyring {
  for (const key of [...storeKeys.slice(1), ...inboxKeys.slice(INBOX_KEYS_KEPT)]) key.dispose();
  return {
    generation: generation + 1,
    storeKeys: [storeKeys[0]],
    inboxKeys: [inboxKeys[0], ...inboxKeys.slice(1, INBOX_KEYS_KEPT)],
  };
}

export function disposeKeyring({ storeKeys, inboxKeys }: Keyring): void {
  for (const key of [...storeKeys, ...inboxKeys]) key.dispose();
}

/** The caller zeroes the result once it is sealed. */
export function encodeKeyring({ generation, storeKeys, inboxKeys }: Keyring): Uint8Array {
  const plaintext = new Uint8Array(BLOCK_CAPACITY);
  const view = viewOf(plaintext);
  view.setUint16(0, FORMAT_VERSION);
  view.setUint32(2, generation);
  view.setUint8(6, storeKeys.length);
  view.setUint8(7, inboxKeys.length);
  [...storeKeys, ...inboxKeys].forEach((key, index) => {
    // SECURITY: keys are laid out only to be sealed under the passphrase.
    key.expose((bytes) => {
      plaintext.set(bytes, HEADER_BYTES + index * KEY_BYTES);
    });
  });
  return plaintext;
}

/** Zeroes `plaintext`. */
export function decodeKeyring(plaintext: Uint8Array, allocate: Allocate): Keyring {
  const view = viewOf(plaintext);
  const keyAt = (index: number): Secret =>
    Secret.take(plaintext.subarray(HEADER_BYTES + index * KEY_BYTES).subarray(0, KEY_BYTES), allocate);
  const keysAt = (first: number, count: number): Keys => [
    keyAt(first),
    ...Array.from({ length: count - 1 }, (_, index) => keyAt(first + 1 + index)),
  ];
  try {
    if (view.getUint16(0) !== FORMAT_VERSION) {
      throw new SaysoError(
        'newer_format',
        'A newer Sayso wrote this vault. Nothing was changed. Update Sayso.',
      );
    }
    const storeKeyCount = view.getUint8(6);
    return {
      generation: view.getUint32(2),
      storeKeys: keysAt(0, storeKeyCount),
      inboxKeys: keysAt(storeKeyCount, view.getUint8(7)),
    };
  } finally {
    plaintext.fill(0);
  }
}
