export type ByteSource = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Reads a stream forwards in pieces of any size, so pipes work as well as files. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;
  #buffer: Uint8Array = new Uint8Array();

  constructor(source: ByteSource) {
    this.#chunks =
      Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  }

  /** Gives fewer than `length` bytes only at the end of the stream. */
  async peek(length: number): Promise<Uint8Array> {
    while (this.#buffer.length < length) {
      const next = await this.#chunks.next();
      if (next.done) break;
      const joined = new Uint8Array(this.#buffer.length + next.value.length);
      joined.set(this.#buffer);
      joined.set(next.value, this.#buffer.length);
      this.#buffer.fill(0);
      this.#buffer = joined;
    }
    return this.#buffer.subarray(0, length);
  }

  async read(length: number): Promise<Uint8Array> {
    const bytes = await this.peek(length);
    this.#buffer = this.#buffer.subarray(bytes.length);
    return bytes;
  }

  async skip(length: number): Promise<void> {
    for (let left = length; left > 0;) {
      const skipped = await this.read(Math.min(left, 65_536));
      if (skipped.length === 0) return;
      left -= skipped.length;
    }
  }

  async close(): Promise<void> {
    this.#buffer.fill(0);
    await this.#chunks.return?.();
  }
}
