import { derivePassphraseKey, typedPassphrase } from '@sayso/crypto';
import { SaysoError } from '@sayso/protocol';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { changedBlocks } from '../support/files.ts';
import { contentsOf, newHome, put, unlock } from '../support/memory-vault.ts';
import { everyPlaintext, readKeys, readRecords } from '../support/second-reader.ts';

const MIB = 1024 * 1024;

async function keysOf(home, passphrase = 'first passphrase') {
  const key = await derivePassphraseKey(home, typedPassphrase(passphrase));
  return key.expose((bytes) => readKeys(home.files.vault.bytes, bytes));
}

test('the store behaves as a sorted map, for the product and for a second reader', async () => {
  const key = fc
    .stringMatching(/^k[a-c!~]{0,4}$/)
    .chain((start) => fc.constantFrom(start, start.padEnd(100, 'x')));
  const size = fc.oneof(fc.nat(300), fc.constantFrom(0, 3899, 3900, 3901, 7800), fc.nat(150_000));
  const commits = fc.array(fc.array(fc.tuple(key, fc.option(size)), { maxLength: 12 }), {
    minLength: 10,
    maxLength: 25,
  });
  await fc.assert(
    fc.property(commits, key, async (batches, past) => {
      const home = await newHome();
      const vault = await unlock(home);
      const model = new Map();
      for (const [turn, batch] of batches.entries()) {
        const changes = batch.map(([key, size]) =>
          size === null ? { key } : put(key, ''.padEnd(size, `${turn}${key}`)),
        );
        await vault.store.commit(changes);
        for (const { key, value } of changes) {
          if (value) model.set(key, Buffer.from(value).toString());
          else model.delete(key);
        }
      }
      const keys = [...model.keys()].sort();
      const listed = async (query) =>
        (await vault.store.list(query)).map(({ key, value }) => [key, Buffer.from(value).toString()]);
      const entries = (some) => some.map((key) => [key, model.get(key)]);
      expect(await listed({ prefix: 'k' })).toEqual(entries(keys));
      expect(await listed({ prefix: 'ka' })).toEqual(entries(keys.filter((key) => key.startsWith('ka'))));
      expect(await listed({ prefix: 'k', past, limit: 3 })).toEqual(
        entries(keys.filter((key) => key > past).slice(0, 3)),
      );
      expect(await listed({ prefix: 'k', past, direction: 'descending' })).toEqual(
        entries(keys.filter((key) => key < past).reverse()),
      );
      await vault.close();

      const records = readRecords(home.files.store.bytes, await keysOf(home));
      expect([...records].map(([key, value]) => [key, value.toString()])).toEqual(entries(keys));
      expect(await (await unlock(home)).health()).toEqual({
        spoiledCopies: 0,
        lostBlocks: 0,
        setAsideBlocks: 0,
      });
    }),
    { seed: 2027, numRuns: 15 },
  );
});

test('what is deleted or replaced cannot be dug out, even with the passphrase', async () => {
  const home = await newHome();
  const { store } = await unlock(home);
  await store.commit([
    put('k1', 'deleted words '.repeat(900)),
    put('k2', 'replaced words'),
    put('k3', 'kept words'),
  ]);
  await store.commit([put('k4', 'a neighbour')]);
  await store.commit([{ key: 'k1' }, put('k2', 'new words')]);
  const dug = everyPlaintext(home.files.store.bytes, await keysOf(home));
  expect(['deleted words', 'replaced words', 'kept words'].map((words) => dug.includes(words))).toEqual([
    false,
    false,
    true,
  ]);
});

test('writing touches no block of the other region, and changing the passphrase no byte outside two copies', async () => {
  const home = await newHome();
  const before = { vault: home.files.vault.bytes.slice(), store: home.files.store.bytes.slice() };
  const vault = await unlock(home);
  await vault.store.commit([put('k', 'x'.repeat(MIB))]);
  await vault.changePassphrase(typedPassphrase('second passphrase'));
  const parities = changedBlocks(before.store, home.files.store.bytes).map((offset) => (offset / 4096) % 2);
  expect([...new Set(parities)]).toEqual([vault.region]);
  const changed = [...before.vault.keys()].filter((at) => before.vault[at] !== home.files.vault.bytes[at]);
  expect([...new Set(changed.map((at) => at - (at % 4096) - vault.region * 65_536))]).toEqual([
    16_384, 49_152,
  ]);
});

test('the first vault takes either region', async () => {
  const regions = new Set();
  for (let tries = 0; tries < 40 && regions.size < 2; tries++)
    regions.add((await unlock(await newHome())).region);
  expect(regions.size).toBe(2);
});

test('after a passphrase change, the old keys open nothing', async () => {
  const home = await newHome();
  const vault = await unlock(home);
  await vault.store.commit([put('k', 'words')]);
  const oldKeys = await keysOf(home);
  await expect(vault.changePassphrase(typedPassphrase('first passphrase'))).rejects.toMatchObject({
    code: 'passphrase_taken',
  });
  await vault.changePassphrase(typedPassphrase('second passphrase'));
  await vault.close();
  expect(everyPlaintext(home.files.store.bytes, oldKeys).length).toBe(0);
  expect((await keysOf(home, 'second passphrase')).storeKeys.length).toBe(1);
  await expect(unlock(home)).rejects.toMatchObject({ code: 'wrong_passphrase' });
  expect(await contentsOf(await unlock(home, 'second passphrase'))).toEqual({ k: 'words' });
});

test('a passphrase is the same however its accents and widths were typed', async () => {
  expect(await contentsOf(await unlock(await newHome('caf\u00e9 \uff21 nine'), 'cafe\u0301 A nine'))).toEqual(
    {},
  );
});

test('unlocking reads the same amount however much is stored', async () => {
  const home = await newHome();
  const bytesRead = async () => {
    const read = vi.spyOn(home.files.store, 'read');
    const vault = await unlock(home);
    const total = read.mock.calls.reduce((sum, [, length]) => sum + length, 0);
    read.mockRestore();
    return [vault, total];
  };
  const [vault, whenEmpty] = await bytesRead();
  await vault.store.commit([put('k', 'x'.repeat(3 * MIB))]);
  expect([whenEmpty, (await bytesRead())[1]]).toEqual([8192, 8192]);
});

test('the store grows only once allowed, can still delete when full, and never shrinks', async () => {
  const home = await newHome();
  const vault = await unlock(home);
  const { store } = vault;
  const fill = async (size) => {
    for (let index = 0; ; index++) await store.commit([put(`k${size}-${index}`, 'x'.repeat(size))]);
  };
  for (const size of [MIB, 30_000, 3000])
    await expect(fill(size)).rejects.toMatchObject({ code: 'needs_room' });
  await store.commit([{ key: `k${MIB}-3` }]);
  expect(home.files.store.bytes.length).toBe(32 * MIB);

  await store.allowGrowth();
  expect(home.files.store.bytes.length).toBe(64 * MIB);
  for (const name of 'abcd') await store.commit([put(`k${name}`, 'y'.repeat(3 * MIB))]);
  expect(home.files.store.bytes.length).toBe(96 * MIB);
  await store.commit(Object.keys(await contentsOf(vault)).map((key) => ({ key })));
  expect(home.files.store.bytes.length).toBe(96 * MIB);
  expect(await contentsOf(await unlock(home))).toEqual({});
});

test.each([0, 1, 2, 3, 4])(
  'a full disk at write %i of a commit loses nothing, and the next commit works',
  async (failing) => {
    const home = await newHome();
    const vault = await unlock(home);
    await vault.store.commit([put('k1', 'before')]);
    const file = home.files.store;
    const write = file.write.bind(file);
    let writes = 0;
    file.write = (offset, bytes) =>
      writes++ === failing ? Promise.reject(new SaysoError('disk_full')) : write(offset, bytes);
    await expect(vault.store.commit([put('k2', 'during')])).rejects.toMatchObject({ code: 'disk_full' });
    await vault.store.commit([put('k3', 'after')]);
    const reopened = await unlock(home);
    expect(await contentsOf(reopened)).toMatchObject({ k1: 'before', k3: 'after' });
    expect(await reopened.health()).toMatchObject({ spoiledCopies: 0, lostBlocks: 0 });
  },
);

test('reading while commits erase old blocks always sees a whole state', async () => {
  const vault = await unlock(await newHome());
  const version = (number) => ['ka', 'kb', 'kc'].map((key) => put(key, String(number).repeat(20_000)));
  await vault.store.commit(version(0));
  const writing = Promise.all([1, 2, 3, 4, 5, 6].map((number) => vault.store.commit(version(number))));
  for (let reads = 0; reads < 30; reads++)
    expect(new Set(Object.values(await contentsOf(vault))).size).toBe(1);
  await writing;
  expect(await vault.health()).toMatchObject({ spoiledCopies: 0, lostBlocks: 0 });
});

test('a closed vault neither reads nor writes', async () => {
  const vault = await unlock(await newHome());
  await vault.close();
  await expect(vault.store.get('k')).rejects.toMatchObject({ code: 'locked' });
  await expect(vault.store.commit([put('k', 'x')])).rejects.toMatchObject({ code: 'locked' });
  expect(() => vault.inboxPublicKeys()).toThrow('disposed');
});
