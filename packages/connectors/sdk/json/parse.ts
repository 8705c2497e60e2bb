import { Char, escapedBy, hexAt } from './characters';
import { copyOf, unquote } from './strings';
import { Json, Kind } from './value';

const END = -1;
const EVERY_BYTE: u64 = 0x0101010101010101;
const HIGH_BITS: u64 = 0x8080808080808080;

/** Anything but JSON ends the run. */
export function parse(text: string): Json {
  return parseBytes(String.UTF8.encode(text));
}

export function parseBytes(bytes: ArrayBuffer): Json {
  const start = changetype<usize>(bytes);
  return new Parser(start, start, start + bytes.byteLength).document();
}

/** Skips, eight bytes at a time, to the next quote, backslash or control character, or to near the end. */
function skipPlainText(at: usize, end: usize): usize {
  for (; at + 8 <= end; at += 8) {
    const word = load<u64>(at);
    // Subtracting sets a byte's high bit where it was below a space, or where the XOR made it zero.
    const borrows =
      (word - EVERY_BYTE * Char.Space) |
      ((word ^ (EVERY_BYTE * Char.Quote)) - EVERY_BYTE) |
      ((word ^ (EVERY_BYTE * Char.Backslash)) - EVERY_BYTE);
    const found = borrows & ~word & HIGH_BITS;
    if (found != 0) return at + usize(ctz(found) >> 3);
  }
  return at;
}

class Parser {
  constructor(
    private readonly start: usize,
    private at: usize,
    private readonly end: usize,
  ) {}

  document(): Json {
    const value = this.value();
    this.require(this.nextToken() == END);
    return value;
  }

  private value(): Json {
    const first = this.nextToken();
    if (first == Char.Quote) return Json.ofLiteral(Kind.String, this.string());
    if (first == Char.OpenBrace) return this.object();
    if (first == Char.OpenBracket) return this.array();
    if (first == Char.LowerT) return this.word(Kind.Bool, 'true');
    if (first == Char.LowerF) return this.word(Kind.Bool, 'false');
    if (first == Char.LowerN) return this.word(Kind.Null, 'null');
    return this.number();
  }

  private object(): Json {
    const keys: string[] = [];
    const values: Json[] = [];
    this.at++;
    if (!this.takeToken(Char.CloseBrace)) {
      do {
        this.require(this.nextToken() == Char.Quote);
        keys.push(unquote(this.string()));
        this.require(this.takeToken(Char.Colon));
        values.push(this.value());
      } while (this.takeToken(Char.Comma));
      this.require(this.takeToken(Char.CloseBrace));
    }
    return Json.ofMembers(keys, values);
  }

  private array(): Json {
    const list = Json.array();
    this.at++;
    if (!this.takeToken(Char.CloseBracket)) {
      do list.push(this.value());
      while (this.takeToken(Char.Comma));
      this.require(this.takeToken(Char.CloseBracket));
    }
    return list;
  }

  private string(): ArrayBuffer {
    const start = this.at++;
    while (true) {
      this.at = skipPlainText(this.at, this.end);
      const byte = this.peek();
      this.require(byte >= Char.Space);
      this.at++;
      if (byte == Char.Quote) return copyOf(start, this.at);
      if (byte == Char.Backslash) this.escape();
    }
  }

  private escape(): void {
    const isHex = this.take(Char.LowerU);
    this.require(isHex ? this.at + 4 <= this.end && hexAt(this.at) >= 0 : escapedBy(this.peek()) >= 0);
    this.at += isHex ? 4 : 1;
  }

  private number(): Json {
    const start = this.at;
    this.take(Char.Minus);
    if (!this.take(Char.Zero)) this.digits();
    if (this.take(Char.Dot)) this.digits();
    if (this.take(Char.LowerE) || this.take(Char.UpperE)) {
      if (!this.take(Char.Plus)) this.take(Char.Minus);
      this.digits();
    }
    return Json.ofLiteral(Kind.Number, copyOf(start, this.at));
  }

  private digits(): void {
    const start = this.at;
    while (u32(this.peek() - Char.Zero) < 10) this.at++;
    this.require(this.at > start);
  }

  private word(kind: Kind, spelling: string): Json {
    const start = this.at;
    for (let index = 0; index < spelling.length; index++) this.require(this.take(spelling.charCodeAt(index)));
    return Json.ofLiteral(kind, copyOf(start, this.at));
  }

  private peek(): i32 {
    return this.at < this.end ? i32(load<u8>(this.at)) : END;
  }

  private take(byte: i32): bool {
    if (this.peek() != byte) return false;
    this.at++;
    return true;
  }

  private nextToken(): i32 {
    let byte = this.peek();
    while (byte == Char.Space || byte == Char.LineFeed || byte == Char.Return || byte == Char.Tab) {
      this.at++;
      byte = this.peek();
    }
    return byte;
  }

  private takeToken(byte: i32): bool {
    this.nextToken();
    return this.take(byte);
  }

  private require(holds: bool): void {
    if (!holds) throw new Error(`Not valid JSON at byte ${this.at - this.start}.`);
  }
}
