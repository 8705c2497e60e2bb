export const enum Char {
  Backspace = 0x08,
  Tab = 0x09,
  LineFeed = 0x0a,
  FormFeed = 0x0c,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Dot = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Colon = 0x3a,
  UpperE = 0x45,
  OpenBracket = 0x5b,
  Backslash = 0x5c,
  CloseBracket = 0x5d,
  LowerA = 0x61,
  LowerB = 0x62,
  LowerE = 0x65,
  LowerF = 0x66,
  LowerN = 0x6e,
  LowerR = 0x72,
  LowerT = 0x74,
  LowerU = 0x75,
  OpenBrace = 0x7b,
  CloseBrace = 0x7d,
}

/** What a backslash and this letter stand for, or -1. */
export function escapedBy(letter: i32): i32 {
  if (letter == Char.LowerN) return Char.LineFeed;
  if (letter == Char.Quote || letter == Char.Backslash || letter == Char.Slash) return letter;
  if (letter == Char.LowerR) return Char.Return;
  if (letter == Char.LowerT) return Char.Tab;
  if (letter == Char.LowerB) return Char.Backspace;
  return letter == Char.LowerF ? Char.FormFeed : -1;
}

/** The four hexadecimal digits at an address, or -1. */
export function hexAt(address: usize): i32 {
  let value = 0;
  for (let index: usize = 0; index < 4; index++) {
    const byte = i32(load<u8>(address + index));
    const digit = byte - Char.Zero;
    const letter = (byte | 0x20) - Char.LowerA;
    if (u32(digit) < 10) value = (value << 4) | digit;
    else if (u32(letter) < 6) value = (value << 4) | (letter + 10);
    else return -1;
  }
  return value;
}
