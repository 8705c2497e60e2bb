// Blocks live in the host's memory, and cross eight bytes at a time.
import {
  allocateBlock,
  blockLength,
  inputLength,
  loadByte,
  loadInputByte,
  loadInputWord,
  loadWord,
  storeByte,
  storeWord,
} from './imports';

let received = 0;

/** How much JSON this run has taken in. Fuel goes roughly in proportion, so it tells a loop when to stop. */
export function bytesReceived(): i32 {
  return received;
}

export function readInput(): ArrayBuffer {
  const length = i32(inputLength());
  const bytes = new ArrayBuffer(length);
  const start = changetype<usize>(bytes);
  let at = 0;
  for (; at + 8 <= length; at += 8) store<u64>(start + at, loadInputWord(at));
  for (; at < length; at++) store<u8>(start + at, loadInputByte(at));
  received += length;
  return bytes;
}

export function readBlock(block: u64): ArrayBuffer {
  const length = i32(blockLength(block));
  const bytes = new ArrayBuffer(length);
  const start = changetype<usize>(bytes);
  let at = 0;
  for (; at + 8 <= length; at += 8) store<u64>(start + at, loadWord(block + at));
  for (; at < length; at++) store<u8>(start + at, loadByte(block + at));
  received += length;
  return bytes;
}

export function writeBlock(bytes: ArrayBuffer): u64 {
  const length = bytes.byteLength;
  const block = allocateBlock(length);
  const start = changetype<usize>(bytes);
  let at = 0;
  for (; at + 8 <= length; at += 8) storeWord(block + at, load<u64>(start + at));
  for (; at < length; at++) storeByte(block + at, load<u8>(start + at));
  return block;
}
