/** Matches in either case. Lower-casing a whole file instead would take several times the fuel. */
export class Phrase {
  private readonly lower: StaticArray<u16>;
  private readonly upper: StaticArray<u16>;

  constructor(private readonly typed: string) {
    this.lower = new StaticArray<u16>(typed.length);
    this.upper = new StaticArray<u16>(typed.length);
    for (let index = 0; index < typed.length; index++) {
      const letter = typed.charAt(index);
      this.lower[index] = unitOf(letter.toLowerCase(), letter);
      this.upper[index] = unitOf(letter.toUpperCase(), letter);
    }
  }

  /** Where it first occurs at or after `from`, or -1. */
  indexIn(text: string, from: i32): i32 {
    const firstLower = i32(this.lower[0]);
    const firstUpper = i32(this.upper[0]);
    const firstTyped = this.typed.charCodeAt(0);
    for (let at = from, last = text.length - this.lower.length; at <= last; at++) {
      const unit = i32(load<u16>(changetype<usize>(text) + (at << 1)));
      if ((unit == firstLower || unit == firstUpper || unit == firstTyped) && this.isAt(text, at)) return at;
    }
    return -1;
  }

  private isAt(text: string, at: i32): bool {
    for (let index = 1; index < this.lower.length; index++) {
      const unit = text.charCodeAt(at + index);
      if (unit != this.lower[index] && unit != this.upper[index] && unit != this.typed.charCodeAt(index))
        return false;
    }
    return true;
  }
}

/** A letter whose other case is longer, as ß becomes SS, stands only for itself. */
function unitOf(converted: string, letter: string): u16 {
  return u16((converted.length == 1 ? converted : letter).charCodeAt(0));
}
