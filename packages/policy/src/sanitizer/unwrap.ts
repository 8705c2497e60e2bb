/** Text that was hidden in another, all joined so that it can be scanned at once. */
export interface Unwrapped {
  readonly text: string;
  /** In order: where each piece begins in `text`, and the range that it was hidden in. */
  readonly pieces: readonly { readonly at: number; readonly start: number; readonly end: number }[];
}

/** A line of base64 at least this long may carry on in the next. */
export const WRAPPED_LINE = 40;
const SHORTEST_BYTES = 8;
const BASE64 = /[\w+/-]{11}[\w+/-]*(?:(?<=[\w+/-]{40})\r?\n[\w+/-]+){0,4096}={0,2}/g;
const SPACED = /(?<![!-~])[!-~](?:\s{1,3}[!-~](?![!-~])){8,4096}/g;
const ESCAPED = /(?<![!-~])(?=[!-~]*?(?:%[2-7][\da-f]|\\u[\da-f]{4}|&#x?[\da-f]{2,5};))[!-~]+/gi;
const ESCAPE = /%([2-7][\da-f])|\\u([\da-f]{4})|&#x([\da-f]{2,4});|&#(\d{2,5});/gi;
/** Has a letter in it, so that no phrase or key is read across two pieces. */
const BETWEEN = '\nþ\n';

const SEXTETS = new Uint8Array(128);
Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/').forEach(
  (character, value) => (SEXTETS[character.charCodeAt(0)] = value),
);
SEXTETS[0x2d] = 62;
SEXTETS[0x5f] = 63;

const utf8 = new TextDecoder();
const scratch = new Uint8Array(4096);

/** Gives each stretch of well-formed, printable UTF-8. Ordinary words and binary data decode to next to none. */
function decode(run: string, offset: number, give: (text: string) => void): void {
  const bytes = run.length <= scratch.length ? scratch : new Uint8Array(run.length);
  // In a long run, short readable stretches turn up by chance.
  const shortest = run.length > 512 ? 2 * SHORTEST_BYTES : SHORTEST_BYTES;
  let length = 0;
  let owed = 0;
  for (let at = offset, bits = 0, count = 0; at < run.length; at++) {
    bits = (bits << 6) | (SEXTETS[run.charCodeAt(at)] ?? 0);
    if ((count += 6) < 8) continue;
    const byte = (bits >> (count -= 8)) & 0xff;
    const printable = (byte >= 0x20 && byte < 0x7f) || (byte >= 9 && byte <= 13);
    if (owed ? byte >> 6 === 2 : printable || (byte >= 0xc2 && byte <= 0xf3)) {
      owed = owed ? owed - 1 : byte < 0x80 ? 0 : byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
      bytes[length++] = byte;
      continue;
    }
    if (length >= shortest) give(utf8.decode(bytes.subarray(0, length)));
    owed = 0;
    bytes[0] = byte;
    length = printable ? 1 : 0;
  }
  if (length >= shortest) give(utf8.decode(bytes.subarray(0, length)));
}

function unescape(_: string, percent?: string, unicode?: string, hex?: string, decimal?: string): string {
  return String.fromCharCode(decimal ? Number(decimal) : parseInt(percent ?? unicode ?? hex ?? '', 16));
}

/** Undoes one layer of base64, of escapes, and of a space after every character. */
export function unwrap(source: string): Unwrapped {
  let text = '';
  const pieces: Unwrapped['pieces'][number][] = [];
  const add = (piece: string, { 0: run, index }: RegExpExecArray): void => {
    pieces.push({ at: text.length, start: index, end: index + run.length });
    text += piece + BETWEEN;
  };
  for (const match of source.matchAll(BASE64)) {
    const run = match[0].replace(/[\r\n=]/g, '');
    // Whatever is stuck to the front shifts the rest, so every alignment is tried.
    for (let offset = 0; offset < 4; offset++) decode(run, offset, (piece) => add(piece, match));
  }
  for (const match of source.matchAll(SPACED)) add(match[0].replace(/\s/g, ''), match);
  if (/%[2-7]|\\u|&#/.test(source))
    for (const match of source.matchAll(ESCAPED)) add(match[0].replace(ESCAPE, unescape), match);
  return { text, pieces };
}
