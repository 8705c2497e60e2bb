import { SaysoError } from '@sayso/protocol/errors';
import {
  MODEL_FILES,
  MODEL_PARTS,
  modelFileName,
  verified,
  type ModelBytes,
  type ModelPart,
  type ModelReader,
} from '../models/model-files.ts';

const CACHE_NAME = 'models';
const TOTAL_BYTES = MODEL_PARTS.reduce((total, part) => total + MODEL_FILES[part].bytes, 0);

/** Private windows and full disks refuse the cache; that costs a download next time and nothing more. */
async function optionally<T>(use: () => Promise<T>): Promise<T | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

async function openCache(currentUrls: string[]): Promise<Cache> {
  const cache = await caches.open(CACHE_NAME);
  for (const request of await cache.keys()) {
    if (!currentUrls.includes(request.url)) await optionally(() => cache.delete(request));
  }
  return cache;
}

async function download(url: string, size: number, onBytes: (count: number) => void): Promise<ModelBytes> {
  // The HTTP cache would hold a second copy, and might be where a damaged one came from.
  const response = await fetch(url, { cache: 'no-store' });
  if (!response.ok || !response.body) throw new Error(`Status ${String(response.status)}`);
  const reader = response.body.getReader();
  const bytes = new Uint8Array(size);
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (length + next.value.length > size) {
      await reader.cancel();
      return new Uint8Array();
    }
    bytes.set(next.value, length);
    length += next.value.length;
    onBytes(length);
  }
  return bytes;
}

/** Reads checked model files from Cache Storage, or else from `modelsUrl`, an absolute folder address. */
export async function openModelCache(
  modelsUrl: string,
  onProgress: (fraction: number) => void,
  isCached = true,
): Promise<ModelReader> {
  const urlOf = (part: ModelPart): string => `${modelsUrl.replace(/\/$/, '')}/${modelFileName(part)}`;
  const cache = isCached ? await optionally(() => openCache(MODEL_PARTS.map(urlOf))) : undefined;
  const received = new Map<ModelPart, number>();

  return async (part) => {
    const url = urlOf(part);
    const onBytes = (count: number): void => {
      received.set(part, count);
      onProgress([...received.values()].reduce((total, bytes) => total + bytes) / TOTAL_BYTES);
    };
    const kept = await optionally(async () => {
      const response = await cache?.match(url);
      return response && verified(part, new Uint8Array(await response.arrayBuffer()));
    });
    if (kept) {
      onBytes(kept.length);
      return kept;
    }
    const downloaded = await download(url, MODEL_FILES[part].bytes, onBytes).catch(() => {
      throw new SaysoError('unreachable');
    });
    const bytes = await verified(part, downloaded);
    await optionally(async () => cache?.put(url, new Response(bytes)));
    return bytes;
  };
}
