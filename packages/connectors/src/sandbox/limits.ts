// The limits that a caller needs to know are in contract.ts. These close the ways around them.

export const MAX_TABLES = 4;
export const MAX_TABLE_ENTRIES = 65_536;

// The engine compiles outside any heap limit, and copies every live value at each branch.
export const MAX_TYPES = 4096;
export const MAX_PARAMETERS = 128;
export const MAX_RESULTS = 16;
export const MAX_IMPORTS = 1000;
export const MAX_EXPORTS = 10_000;
export const MAX_FUNCTIONS = 50_000;
export const MAX_GLOBALS = 10_000;
export const MAX_SEGMENTS = 50_000;
export const MAX_FUNCTION_BYTES = 512 * 1024;
export const MAX_LOCALS = 10_000;
export const MAX_OPERANDS = 10_000;
/** A function's live values multiplied by its branches. */
export const MAX_FUNCTION_COMPLEXITY = 4_000_000;
export const MAX_MODULE_COMPLEXITY = 40_000_000;

/** Of the blocks that the host holds for a guest, apart from its linear memory. */
export const MAX_KERNEL_BYTES = 32 * 1024 * 1024;
export const MAX_KERNEL_BLOCKS = 65_536;
/** Of all one run's host requests and answers together. */
export const MAX_HOST_BYTES = 32 * 1024 * 1024;
export const MAX_GUEST_ERROR_CHARACTERS = 500;
export const MAX_CLOCK_STOPS = 20;

/** One fuel moves 2⁴ bytes. */
export const BYTES_PER_FUEL_LOG2 = 4;
