import { concatBytes } from '@noble/ciphers/utils.js';
import { NONCE_BYTES, TAG_BYTES, type Primitives } from './primitives.ts';
import { randomBytes } from './random.ts';
import type { Secret } from './secret.ts';

/** A whole number of sectors on every disk, so that a torn write spoils only the block being written. */
export const BLOCK_BYTES = 4096;
export const SECTOR_BYTES = 512;
export const BLOCK_CAPACITY = BLOCK_BYTES - NONCE_BYTES - TAG_BYTES;

export interface Place {
  readonly file: 'vault' | 'store';
  readonly offset: number;
}

const encoder = new TextEncoder();

function contextOf({ file, offset }: Place): Uint8Array {
  return encoder.encode(`sayso ${file} ${offset}`);
}

/** Seals exactly `BLOCK_CAPACITY` bytes, so that they open only at `place`. */
export function sealBlock(
  primitives: Primitives,
  key: Secret,
  place: Place,
  plaintext: Uint8Array,
): Uint8Array {
  if (plaintext.length !== BLOCK_CAPACITY) throw new RangeError('A block is sealed whole.');
  const nonce = randomBytes(NONCE_BYTES);
  return concatBytes(nonce, primitives.encrypt(key, nonce, contextOf(place), plaintext));
}

export function openBlock(
  primitives: Primitives,
  key: Secret,
  place: Place,
  block: Uint8Array,
): Uint8Array | undefined {
  if (block.length !== BLOCK_BYTES) return undefined;
  return primitives.decrypt(
    key,
    block.subarray(0, NONCE_BYTES),
    contextOf(place),
    block.subarray(NONCE_BYTES),
  );
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Sectors that hold only zeros, which random or sealed bytes never do. */
export function blankSectorsIn(bytes: Uint8Array, offset: number): number[] {
  const view = viewOf(bytes);
  const blank: number[] = [];
  for (let at = 0; at + SECTOR_BYTES <= bytes.length; at += SECTOR_BYTES) {
    if (view.getUint32(at) === 0 && bytes.subarray(at, at + SECTOR_BYTES).every((byte) => byte === 0)) {
      blank.push(offset + at);
    }
  }
  return blank;
}
