// Between a string and its JSON literal in UTF-8, quotes included, in one pass each way.
import { Char, escapedBy, hexAt } from './characters';

const HEX_DIGITS = '0123456789abcdef';
const LONGEST_ESCAPE: usize = 6;

/** The literal must be valid, as the parser and `quote` make it. */
export function unquote(literal: ArrayBuffer): string {
  let from = changetype<usize>(literal) + 1;
  const end = from + literal.byteLength - 2;
  const start = heap.alloc(literal.byteLength << 1);
  let to = start;
  while (from < end) {
    let unit = i32(load<u8>(from));
    if (unit == Char.Backslash) {
      const letter = i32(load<u8>(from, 1));
      unit = letter == Char.LowerU ? hexAt(from + 2) : escapedBy(letter);
      from += letter == Char.LowerU ? LONGEST_ESCAPE : 2;
    } else if (unit < 0x80) {
      from += 1;
    } else if (unit < 0xe0) {
      unit = ((unit & 0x1f) << 6) | sixBits(from + 1);
      from += 2;
    } else if (unit < 0xf0) {
      unit = ((unit & 0x0f) << 12) | (sixBits(from + 1) << 6) | sixBits(from + 2);
      from += 3;
    } else {
      const point =
        ((unit & 0x07) << 18) | (sixBits(from + 1) << 12) | (sixBits(from + 2) << 6) | sixBits(from + 3);
      store<u16>(to, 0xd800 | ((point - 0x10000) >> 10));
      to += 2;
      unit = 0xdc00 | (point & 0x3ff);
      from += 4;
    }
    store<u16>(to, unit);
    to += 2;
  }
  return String.UTF16.decodeUnsafe(start, to - start);
}

export function quote(text: string): ArrayBuffer {
  let from = changetype<usize>(text);
  const end = from + (text.length << 1);
  const start = heap.alloc(usize(text.length) * LONGEST_ESCAPE + 2);
  let to = start;
  store<u8>(to++, Char.Quote);
  for (; from < end; from += 2) {
    const unit = i32(load<u16>(from));
    if (unit < 0x80) {
      if (unit >= Char.Space && unit != Char.Quote && unit != Char.Backslash) store<u8>(to++, unit);
      else to = writeEscape(to, unit);
    } else if (unit < 0x800) {
      store<u8>(to++, 0xc0 | (unit >> 6));
      store<u8>(to++, continuation(unit));
    } else if ((unit & 0xf800) != 0xd800) {
      store<u8>(to++, 0xe0 | (unit >> 12));
      store<u8>(to++, continuation(unit >> 6));
      store<u8>(to++, continuation(unit));
    } else if (unit < 0xdc00 && from + 2 < end && (load<u16>(from, 2) & 0xfc00) == 0xdc00) {
      from += 2;
      const point = 0x10000 + ((unit & 0x3ff) << 10) + (i32(load<u16>(from)) & 0x3ff);
      store<u8>(to++, 0xf0 | (point >> 18));
      store<u8>(to++, continuation(point >> 12));
      store<u8>(to++, continuation(point >> 6));
      store<u8>(to++, continuation(point));
    } else {
      // Half of a surrogate pair has no UTF-8.
      to = writeEscape(to, unit);
    }
  }
  store<u8>(to++, Char.Quote);
  return copyOf(start, to);
}

export function copyOf(start: usize, end: usize): ArrayBuffer {
  const bytes = new ArrayBuffer(i32(end - start));
  memory.copy(changetype<usize>(bytes), start, end - start);
  return bytes;
}

function sixBits(address: usize): i32 {
  return i32(load<u8>(address)) & 0x3f;
}

function continuation(bits: i32): i32 {
  return 0x80 | (bits & 0x3f);
}

function writeEscape(to: usize, unit: i32): usize {
  store<u8>(to++, Char.Backslash);
  if (unit == Char.Quote || unit == Char.Backslash) store<u8>(to++, unit);
  else if (unit == Char.LineFeed) store<u8>(to++, Char.LowerN);
  else {
    store<u8>(to++, Char.LowerU);
    for (let shift = 12; shift >= 0; shift -= 4) store<u8>(to++, HEX_DIGITS.charCodeAt((unit >> shift) & 15));
  }
  return to;
}
