import { readBlock, writeBlock } from './blocks';
import { freeBlock } from './imports';
import { parseBytes } from './json/parse';
import { Json } from './json/value';
import { toBytes } from './json/write';

export function requestBlock(request: Json): u64 {
  return writeBlock(toBytes(request));
}

export function takeAnswer(block: u64): Json {
  const bytes = readBlock(block);
  freeBlock(block);
  return parseBytes(bytes);
}
