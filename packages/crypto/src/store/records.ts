import { concatBytes, equalBytes } from '@noble/ciphers/utils.js';
import { SaysoError } from '@sayso/protocol/errors';
import { viewOf } from '../block.ts';
import { randomBytes } from '../random.ts';
import type { Item } from './node.ts';
import type { Direction, KeyRange } from './tree.ts';

export const MAX_VALUE_BYTES = 4 * 1024 * 1024;

const KEY_PATTERN = /^[!-~]{1,100}$/;
/** With the longest key, a part still fits in one leaf. */
const PART_BYTES = 3900;
/** How many parts there are, and a random mark that the parts of one value share. */
const PART_HEADER_BYTES = 2 + 6;
const PART_SUFFIX_LENGTH = 5;

export interface StoredRecord {
  readonly key: string;
  readonly value: Uint8Array;
}

/** The item keys of one record. A space sorts before every character that a key may hold. */
export function partsOf(key: string): KeyRange {
  if (!KEY_PATTERN.test(key)) throw new RangeError('A key is 1 to 100 printable ASCII characters.');
  return { from: `${key} `, to: `${key}!` };
}

export function splitRecord({ key, value }: StoredRecord): Item[] {
  if (value.length > MAX_VALUE_BYTES) throw new SaysoError('too_large', 'That is too large to store.');
  const count = Math.max(1, Math.ceil(value.length / PART_BYTES));
  const header = randomBytes(PART_HEADER_BYTES);
  viewOf(header).setUint16(0, count);
  return Array.from({ length: count }, (_, index) => ({
    key: `${key} ${index.toString(16).padStart(4, '0')}`,
    value: concatBytes(header, value.subarray(index * PART_BYTES, (index + 1) * PART_BYTES)),
  }));
}

/** Puts records back together. One that lost a part to damage is left out, never returned cut. */
export async function joinRecords(
  leaves: AsyncIterable<readonly Item[]>,
  direction: Direction,
  limit: number,
): Promise<StoredRecord[]> {
  const records: StoredRecord[] = [];
  let parts: Uint8Array[] = [];
  let header: Uint8Array = new Uint8Array();
  for await (const items of leaves) {
    for (const { key, value } of items) {
      if (parts.length > 0 && !equalBytes(header, value.subarray(0, PART_HEADER_BYTES))) parts = [];
      header = value.subarray(0, PART_HEADER_BYTES);
      parts.push(value.subarray(PART_HEADER_BYTES));
      if (parts.length < viewOf(header).getUint16(0)) continue;
      if (direction === 'descending') parts.reverse();
      records.push({ key: key.slice(0, -PART_SUFFIX_LENGTH), value: concatBytes(...parts) });
      if (records.length === limit) return records;
      parts = [];
    }
  }
  return records;
}
