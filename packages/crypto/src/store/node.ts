import { bytesToHex, concatBytes, hexToBytes } from '@noble/ciphers/utils.js';
import { BLOCK_CAPACITY, viewOf } from '../block.ts';
import { randomHex } from '../random.ts';

const KINDS = ['leaf', 'branch'] as const;
const STAMP_BYTES = 16;
const HEADER_BYTES = 1 + 8 + STAMP_BYTES + 2;
const ITEM_OVERHEAD = 1 + 2;

/** In a leaf, part of a record. In a branch, a child's first key and the link to it. */
export interface Item {
  readonly key: string;
  readonly value: Uint8Array;
}

export interface Node {
  readonly kind: (typeof KINDS)[number];
  /** The commit that wrote it. */
  readonly generation: number;
  /** Random, and repeated in the parent's link, so that an older node in the same place is noticed. */
  readonly stamp: string;
  /** In key order. */
  readonly items: readonly Item[];
}

export interface Link {
  readonly cell: number;
  readonly stamp: string;
}

export function newNode(kind: Node['kind'], generation: number, items: readonly Item[]): Node {
  return { kind, generation, stamp: randomHex(STAMP_BYTES), items };
}

export function linkItem(key: string, { cell, stamp }: Link): Item {
  const value = concatBytes(new Uint8Array(4), hexToBytes(stamp));
  viewOf(value).setUint32(0, cell);
  return { key, value };
}

export function linkOf({ value }: Item): Link {
  return { cell: viewOf(value).getUint32(0), stamp: bytesToHex(value.subarray(4)) };
}

/** Splits items, in order, into as few nodes as hold them. */
export function pack(items: readonly Item[]): Item[][] {
  const groups: Item[][] = [];
  let room = 0;
  for (const item of items) {
    const size = ITEM_OVERHEAD + item.key.length + item.value.length;
    if (size > room) {
      groups.push([]);
      room = BLOCK_CAPACITY - HEADER_BYTES;
    }
    groups.at(-1)?.push(item);
    room -= size;
  }
  return groups;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function encodeNode({ kind, generation, stamp, items }: Node): Uint8Array {
  const bytes = new Uint8Array(BLOCK_CAPACITY);
  const view = viewOf(bytes);
  view.setUint8(0, KINDS.indexOf(kind));
  view.setBigUint64(1, BigInt(generation));
  bytes.set(hexToBytes(stamp), 9);
  view.setUint16(HEADER_BYTES - 2, items.length);
  let at = HEADER_BYTES;
  for (const { key, value } of items) {
    view.setUint8(at, key.length);
    view.setUint16(at + 1, value.length);
    bytes.set(encoder.encode(key), at + ITEM_OVERHEAD);
    bytes.set(value, at + ITEM_OVERHEAD + key.length);
    at += ITEM_OVERHEAD + key.length + value.length;
  }
  return bytes;
}

/** Only ever given bytes that passed authentication. */
export function decodeNode(bytes: Uint8Array): Node {
  const view = viewOf(bytes);
  const items: Item[] = [];
  let at = HEADER_BYTES;
  for (let left = view.getUint16(HEADER_BYTES - 2); left > 0; left--) {
    const valueStart = at + ITEM_OVERHEAD + view.getUint8(at);
    const end = valueStart + view.getUint16(at + 1);
    items.push({
      key: decoder.decode(bytes.subarray(at + ITEM_OVERHEAD, valueStart)),
      value: bytes.subarray(valueStart, end),
    });
    at = end;
  }
  return {
    kind: view.getUint8(0) === 0 ? 'leaf' : 'branch',
    generation: Number(view.getBigUint64(1)),
    stamp: bytesToHex(bytes.subarray(9, 9 + STAMP_BYTES)),
    items,
  };
}
