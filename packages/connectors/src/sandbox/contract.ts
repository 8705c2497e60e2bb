export const FUEL = 10_000_000;
export const MEMORY_PAGES = 1024;
export const RUN_SECONDS = 30;

export const MAX_WASM_BYTES = 4 * 1024 * 1024;
/** Of an action's input or output, and of one host call's request or answer. */
export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;
export const MAX_HOST_CALLS = 200;

/** Imported from `extism:host/user`. Each takes and gives one block of JSON. */
export const HOST_CALLS = [
  'http',
  'read_file',
  'list_folder',
  'write_file',
  'open_page',
  'run_command',
  'state_get',
  'state_set',
] as const;
export type HostCall = (typeof HOST_CALLS)[number];

/** Stops the run's clock until the function that it returns is called. Only for while a person decides. */
export type StopClock = () => () => void;

export interface GuestCall {
  readonly wasm: Uint8Array;
  /** Of `wasm`, checked by the caller. It names the metered module in a cache. */
  readonly sha256: string;
  readonly action: string;
  readonly input: string;
  /** Calling any other import traps. */
  readonly wired: ReadonlySet<HostCall>;
  /** A rejection kills the guest, and becomes the call's own. `ended` aborts when the guest has been killed. */
  onHostCall(
    name: HostCall,
    request: string,
    run: { stopClock: StopClock; ended: AbortSignal },
  ): Promise<string>;
  /** Aborting kills the guest, and rejects with the reason. */
  readonly signal: AbortSignal;
}

export interface Sandbox {
  /** Rejects with `bad_module` unless it can be metered. Resolves with the functions that can be actions. */
  inspect(wasm: Uint8Array, sha256: string): Promise<readonly string[]>;
  /** Resolves with the output. Rejects with `over_fuel`, `over_memory`, `over_time`, `over_output` or `guest_failed`. */
  run(call: GuestCall): Promise<string>;
  close(): Promise<void>;
}
