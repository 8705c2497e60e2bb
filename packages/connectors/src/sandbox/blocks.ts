import { checkMessageSize, guestFailed, overMemory } from './failures.ts';
import { BYTES_PER_FUEL_LOG2, MAX_KERNEL_BLOCKS, MAX_KERNEL_BYTES } from './limits.ts';

/** An address is a block's number times this, plus an offset. Running off one block never reaches the next. */
const BLOCK_SPACING = 2 * MAX_KERNEL_BYTES;
const ALLOCATION_FUEL = 16;
const ENCODER = new TextEncoder();
const DECODER = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Checks and decodes bytes that are about to leave the guest. */
export function messageText(what: string, bytes: Uint8Array): string {
  checkMessageSize(what, bytes.length);
  try {
    return DECODER.decode(bytes);
  } catch {
    throw guestFailed(`The ${what} is not UTF-8.`);
  }
}

/** Extism's kernel memory: the blocks through which a guest and its host pass bytes. Address 0 is the empty block. */
export class Blocks {
  readonly #live = new Map<number, DataView>();
  #liveBytes = 0;
  #issued = 0;

  constructor(private readonly spend: (fuel: number) => void) {}

  allocate(length: number): bigint {
    if (length === 0) return 0n;
    if (!(length > 0 && this.#liveBytes + length <= MAX_KERNEL_BYTES) || this.#live.size >= MAX_KERNEL_BLOCKS)
      throw overMemory(
        `${MAX_KERNEL_BYTES / 2 ** 20} MB in ${MAX_KERNEL_BLOCKS} blocks shared with the host`,
      );
    this.spend(ALLOCATION_FUEL + (length >>> BYTES_PER_FUEL_LOG2));
    const block = new DataView(new ArrayBuffer(length));
    this.#liveBytes += block.byteLength;
    this.#live.set(++this.#issued, block);
    return BigInt(this.#issued * BLOCK_SPACING);
  }

  store(what: string, text: string): bigint {
    const bytes = ENCODER.encode(text);
    checkMessageSize(what, bytes.length);
    const address = this.allocate(bytes.length);
    this.bytes(address).set(bytes);
    return address;
  }

  /** Like Extism's, it ignores what is not a block. */
  free(address: bigint): void {
    this.#liveBytes -= this.length(address);
    this.#live.delete(Number(address) / BLOCK_SPACING);
  }

  length(address: bigint): number {
    return this.#live.get(Number(address) / BLOCK_SPACING)?.byteLength ?? 0;
  }

  bytes(address: bigint, length = this.length(address)): Uint8Array {
    if (address === 0n && length === 0) return new Uint8Array();
    const at = Number(address);
    return new Uint8Array(this.#holding(at, length).buffer, at % BLOCK_SPACING, length);
  }

  loadByte(at: number): number {
    return this.#holding(at, 1).getUint8(at % BLOCK_SPACING);
  }

  loadWord(at: number): bigint {
    return this.#holding(at, 8).getBigUint64(at % BLOCK_SPACING, true);
  }

  storeByte(at: number, value: number): void {
    this.#holding(at, 1).setUint8(at % BLOCK_SPACING, value);
  }

  storeWord(at: number, value: bigint): void {
    this.#holding(at, 8).setBigUint64(at % BLOCK_SPACING, value, true);
  }

  #holding(at: number, length: number): DataView {
    const block = this.#live.get(Math.floor(at / BLOCK_SPACING));
    if (block && length >= 0 && (at % BLOCK_SPACING) + length <= block.byteLength) return block;
    throw guestFailed('The connector reached outside a block that it allocated.');
  }
}
