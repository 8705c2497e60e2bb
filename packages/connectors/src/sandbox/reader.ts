import { badModule } from './failures.ts';

const NAMES = new TextDecoder('utf-8', { ignoreBOM: true });

/** Reads WebAssembly's binary encoding. Anything cut short or too long is a `bad_module`. */
export class Reader {
  position = 0;

  constructor(readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.position >= this.bytes.length;
  }

  peek(): number {
    const byte = this.bytes[this.position];
    if (byte === undefined) throw badModule('is cut short');
    return byte;
  }

  byte(): number {
    const byte = this.peek();
    this.position++;
    return byte;
  }

  u32(): number {
    let value = 0;
    for (let scale = 1; scale <= 2 ** 28; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80 && value < 2 ** 32) return value;
    }
    throw badModule('holds a malformed number');
  }

  skipSigned(bits: 32 | 64): void {
    for (let read = 0; read < bits; read += 7) if (this.byte() < 0x80) return;
    throw badModule('holds a malformed number');
  }

  take(length: number): Uint8Array {
    if (length > this.bytes.length - this.position) throw badModule('is cut short');
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  sized(): Uint8Array {
    return this.take(this.u32());
  }

  name(): string {
    return NAMES.decode(this.sized());
  }

  list<Item>(what: string, most: number, readItem: () => Item): Item[] {
    const count = this.u32();
    if (count > most) throw badModule(`has more than ${most} ${what}`);
    return Array.from({ length: count }, readItem);
  }
}
