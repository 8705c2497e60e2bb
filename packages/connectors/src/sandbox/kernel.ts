import { messageText, type Blocks } from './blocks.ts';
import { presentable } from './failures.ts';
import { MAX_GUEST_ERROR_CHARACTERS } from './limits.ts';

export type HostFunctions = Record<string, (...parameters: never[]) => unknown>;

/** Extism's kits skip logging at this level. */
const LOGS_OFF = 2 ** 31 - 1;
const MOST_BYTES_PER_CHARACTER = 4;

/** The part of `extism:host/env` that every guest gets, none of which reaches outside the run. */
export class Kernel {
  #output: Uint8Array = new Uint8Array();
  #error: { address: bigint; bytes: Uint8Array } | undefined;
  readonly functions: HostFunctions;

  constructor(blocks: Blocks, inputText: string) {
    const input = blocks.store("connector's input", inputText);
    const inputAt = Number(input);
    const inputLength = BigInt(blocks.length(input));
    const length = (address: bigint): bigint => BigInt(blocks.length(address));
    // Kits free the input as they would any block, and may read it again.
    const free = (address: bigint): void => {
      if (address !== input) blocks.free(address);
    };
    this.functions = {
      alloc: (size: bigint) => blocks.allocate(Number(size)),
      free,
      length,
      length_unsafe: length,
      load_u8: (address: bigint) => blocks.loadByte(Number(address)),
      load_u64: (address: bigint) => blocks.loadWord(Number(address)),
      store_u8: (address: bigint, value: number) => blocks.storeByte(Number(address), value),
      store_u64: (address: bigint, value: bigint) => blocks.storeWord(Number(address), value),
      input_offset: () => input,
      input_length: () => inputLength,
      input_load_u8: (offset: bigint) => blocks.loadByte(inputAt + Number(offset)),
      input_load_u64: (offset: bigint) => blocks.loadWord(inputAt + Number(offset)),
      output_set: (address: bigint, size: bigint) => {
        this.#output = blocks.bytes(address, Number(size));
      },
      error_set: (address: bigint) => {
        this.#error = address === 0n ? undefined : { address, bytes: blocks.bytes(address) };
      },
      error_get: () => this.#error?.address ?? 0n,
      config_get: () => 0n,
      get_log_level: () => LOGS_OFF,
      // A log line may hold private text, so it is dropped unread.
      log_trace: free,
      log_debug: free,
      log_info: free,
      log_warn: free,
      log_error: free,
    };
  }

  output(): string {
    return messageText("connector's output", this.#output);
  }

  error(): string | undefined {
    const start = this.#error?.bytes.subarray(0, MAX_GUEST_ERROR_CHARACTERS * MOST_BYTES_PER_CHARACTER);
    return start && presentable(new TextDecoder().decode(start));
  }
}
