import { closeSync, openSync, readdirSync, readFileSync, readSync, writeSync } from 'node:fs';
import { join } from 'node:path';

/** The files under `folder` that hold `text`, as UTF-8 or UTF-16. */
export function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => {
      const bytes = readFileSync(path);
      return bytes.includes(text) || bytes.includes(text, 0, 'utf16le');
    });
}

export function flipBit(path: string, offset: number): void {
  const file = openSync(path, 'r+');
  const byte = Buffer.alloc(1);
  readSync(file, byte, 0, 1, offset);
  writeSync(file, Buffer.of(byte.readUint8() ^ 1), 0, 1, offset);
  closeSync(file);
}

/** The offsets of the 4,096-byte blocks that differ. */
export function changedBlocks(before: Uint8Array, after: Uint8Array): number[] {
  const offsets = Array.from({ length: before.length / 4096 }, (_, index) => index * 4096);
  return offsets.filter(
    (at) => Buffer.compare(before.subarray(at, at + 4096), after.subarray(at, at + 4096)) !== 0,
  );
}
