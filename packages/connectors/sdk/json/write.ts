import { Char } from './characters';
import { quote } from './strings';
import { Json, Kind } from './value';

export function stringify(value: Json): string {
  return String.UTF8.decode(toBytes(value));
}

export function toBytes(value: Json): ArrayBuffer {
  const writer = new Writer();
  writer.value(value);
  return writer.finish();
}

class Writer {
  private buffer: ArrayBuffer = new ArrayBuffer(256);
  private length: i32 = 0;

  value(value: Json): void {
    if (value.kind == Kind.Object) this.object(value.keys, value.values);
    else if (value.kind == Kind.Array) this.array(value.asArray());
    else this.bytes(value.literal);
  }

  finish(): ArrayBuffer {
    return this.buffer.slice(0, this.length);
  }

  private object(keys: string[], values: Json[]): void {
    this.byte(Char.OpenBrace);
    for (let index = 0; index < keys.length; index++) {
      if (index > 0) this.byte(Char.Comma);
      this.bytes(quote(keys[index]));
      this.byte(Char.Colon);
      this.value(values[index]);
    }
    this.byte(Char.CloseBrace);
  }

  private array(items: Json[]): void {
    this.byte(Char.OpenBracket);
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.byte(Char.Comma);
      this.value(items[index]);
    }
    this.byte(Char.CloseBracket);
  }

  private byte(byte: i32): void {
    store<u8>(this.reserve(1), byte);
  }

  private bytes(bytes: ArrayBuffer): void {
    memory.copy(this.reserve(bytes.byteLength), changetype<usize>(bytes), bytes.byteLength);
  }

  /** Gives the address of the next `count` bytes. */
  private reserve(count: i32): usize {
    const offset = this.length;
    this.length += count;
    if (this.length > this.buffer.byteLength) {
      const larger = new ArrayBuffer(this.length << 1);
      memory.copy(changetype<usize>(larger), changetype<usize>(this.buffer), offset);
      this.buffer = larger;
    }
    return changetype<usize>(this.buffer) + offset;
  }
}
