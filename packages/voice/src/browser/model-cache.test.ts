import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { readInstalledModel } from '../../../../scripts/models.ts';
import { modelFileName, type ModelBytes } from '../models/model-files.ts';
import { openModelCache } from './model-cache.ts';

const FOLDER = 'http://localhost/models/';
const FILE = FOLDER + modelFileName('tokens');
const DAMAGED = new Uint8Array(10);

let genuine: ModelBytes;
beforeAll(async () => void (genuine = await readInstalledModel('tokens')));
afterEach(() => void vi.unstubAllGlobals());

function browserWith(served: ModelBytes, kept: Record<string, ModelBytes> = {}) {
  const entries = new Map(Object.entries(kept).map(([url, bytes]) => [url, new Response(bytes)]));
  const cache = {
    keys: () => [...entries.keys()].map((url) => new Request(url)),
    match: (url: string) => entries.get(url)?.clone(),
    delete: (request: Request) => entries.delete(request.url),
    put: vi.fn((url: string, response: Response) => entries.set(url, response)),
  };
  const fetch = vi.fn(() => Promise.resolve(new Response(served)));
  vi.stubGlobal('caches', { open: () => cache });
  vi.stubGlobal('fetch', fetch);
  const read = async (): Promise<ModelBytes> => (await openModelCache(FOLDER, vi.fn()))('tokens');
  return { entries, cache, fetch, read };
}

test('a damaged cached file is fetched again, once, and stale files are dropped', async () => {
  const { entries, fetch, read } = browserWith(genuine, { [FILE]: DAMAGED, [`${FOLDER}old`]: DAMAGED });
  await read();
  await read();
  expect(fetch).toHaveBeenCalledOnce();
  expect([...entries.keys()]).toEqual([FILE]);
});

test('a damaged download is refused and not kept', async () => {
  const { entries, read } = browserWith(DAMAGED);
  await expect(read()).rejects.toMatchObject({ code: 'damaged' });
  expect(entries.size).toBe(0);
});

test('a full or missing cache does not stop loading', async () => {
  const { cache, read } = browserWith(genuine);
  cache.put.mockRejectedValue(new Error('quota'));
  expect(await read()).toHaveLength(genuine.length);
  vi.stubGlobal('caches', undefined);
  expect(await read()).toHaveLength(genuine.length);
});
