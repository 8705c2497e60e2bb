export function leb128(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...leb128(value >>> 7)];
}

/** Always five bytes, so that it can be filled in later. Below 2³¹ it reads the same signed or unsigned. */
export function paddedLeb128(value: number): number[] {
  return [...[0, 7, 14, 21].map((shift) => ((value >>> shift) & 0x7f) | 0x80), value >>> 28];
}

/** Writes WebAssembly's binary encoding. */
export class Writer {
  length = 0;
  #buffer = new Uint8Array(4096);

  write(bytes: ArrayLike<number>): void {
    if (this.length + bytes.length > this.#buffer.length) {
      const larger = new Uint8Array(2 * (this.length + bytes.length));
      larger.set(this.#buffer);
      this.#buffer = larger;
    }
    this.#buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  overwrite(position: number, bytes: ArrayLike<number>): void {
    this.#buffer.set(bytes, position);
  }

  /** Puts the length of whatever `writeContent` writes before it. */
  sized(writeContent: () => void): void {
    const sizeAt = this.length;
    this.write(paddedLeb128(0));
    const contentAt = this.length;
    writeContent();
    this.overwrite(sizeAt, paddedLeb128(this.length - contentAt));
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.#buffer.slice(0, this.length);
  }
}
