import { readInput, writeBlock } from './blocks';
import { setError, setOutput } from './imports';
import { parseBytes } from './json/parse';
import { Json } from './json/value';
import { toBytes } from './json/write';

/** Parsed afresh on each call, so keep the result. No input at all reads as `{}`. */
export function input(): Json {
  const bytes = readInput();
  return bytes.byteLength == 0 ? Json.object() : parseBytes(bytes);
}

/** End an action with `return output(value)`. */
export function output(value: Json): i32 {
  const bytes = toBytes(value);
  setOutput(writeBlock(bytes), bytes.byteLength);
  return 0;
}

/** End an action with `return fail(reason)`. The person sees the reason. */
export function fail(reason: string): i32 {
  setError(writeBlock(String.UTF8.encode(reason)));
  return 1;
}
