export const REGION_BYTES = 65_576;
export const VAULT_BYTES = 2 * REGION_BYTES;

/** The store is a whole number of these. */
export const EXTENT_BYTES = 32 * 1024 * 1024;
