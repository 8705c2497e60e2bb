import type { Change, Query, Store } from './store.ts';

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function jsonChange(key: string, value: unknown): Required<Change> {
  return { key, value: encoder.encode(JSON.stringify(value)) };
}

/** Stored bytes are authenticated, so they have the shape that their writer gave them. */
export function decodeJson(value: Uint8Array | undefined): unknown {
  return value && JSON.parse(decoder.decode(value));
}

export async function readJson<T>(store: Store, key: string): Promise<T | undefined> {
  return decodeJson(await store.get(key)) as T | undefined;
}

export async function listJson<T>(store: Store, query: Query): Promise<T[]> {
  return (await store.list(query)).map(({ value }) => decodeJson(value) as T);
}
