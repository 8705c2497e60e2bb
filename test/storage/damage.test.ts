import { beforeAll, expect, test } from 'vitest';
import { changedBlocks } from '../support/files.ts';
import { contentsOf, copyOf, newHome, put, unlock } from '../support/memory-vault.ts';

const MIRROR = 16 * 1024 * 1024;
const WHOLE = { spoiledCopies: 0, lostBlocks: 0, setAsideBlocks: 0 };

let original, everything, empty, place;

beforeAll(async () => {
  original = await newHome();
  empty = original.files.store.bytes.slice();
  const vault = await unlock(original);
  // Three records to a leaf, and enough leaves to need branches below the root.
  await vault.store.commit(
    Array.from({ length: 600 }, (_, index) => put(`k${1000 + index}`, `${index} `.padEnd(1200, 'x'))),
  );
  everything = await contentsOf(vault);
  const written = changedBlocks(empty, original.files.store.bytes).filter((offset) => offset < MIRROR);
  place = {
    root: written[0],
    leaf: written[10],
    branch: written.at(-1),
    keys: vault.region * 65_536 + 16_384,
  };
});

function spoil(home, ...offsets) {
  for (const offset of offsets) home.files.store.bytes[offset + 100] ^= 1;
  return home;
}

test.each([
  ['root', 0],
  ['root', MIRROR],
  ['branch', 0],
  ['leaf', 0],
  ['leaf', MIRROR],
])('one damaged copy of a %s (at +%i) is reported, loses nothing and is mended', async (kind, shift) => {
  const home = spoil(copyOf(original), place[kind] + shift);
  const vault = await unlock(home);
  expect(await contentsOf(vault)).toEqual(everything);
  expect(await vault.health()).toEqual({ ...WHOLE, spoiledCopies: 1 });
  expect(await (await unlock(home)).health()).toEqual(WHOLE);
});

test.each([
  ['root', 600],
  ['branch', 600],
  ['leaf', 597],
])(
  'with both copies of a %s gone, %i records are salvaged and nothing is written until the person agrees',
  async (kind, whole) => {
    const home = spoil(copyOf(original), place[kind], place[kind] + MIRROR);
    const damaged = home.files.store.bytes.slice();
    const vault = await unlock(home);
    const salvaged = await contentsOf(vault);
    expect(Object.keys(salvaged).length).toBe(whole);
    expect(everything).toMatchObject(salvaged);
    expect(await vault.health()).toMatchObject({ lostBlocks: 1 });
    await expect(vault.store.commit([put('k', 'new')])).rejects.toMatchObject({ code: 'damaged' });
    expect(changedBlocks(damaged, home.files.store.bytes)).toEqual([]);

    await vault.store.acceptLoss();
    await vault.store.commit([put('k', 'y'.repeat(100_000))]);
    const reopened = await unlock(home);
    expect(await contentsOf(reopened)).toEqual({ ...salvaged, k: 'y'.repeat(100_000) });
    expect(await reopened.health()).toEqual({ ...WHOLE, setAsideBlocks: kind === 'root' ? 0 : 1 });
    if (kind !== 'root') expect(changedBlocks(damaged, home.files.store.bytes)).not.toContain(place[kind]);
  },
);

test('a block moved to another place does not open there', async () => {
  const home = copyOf(original);
  home.files.store.bytes.copyWithin(place.leaf, place.leaf + MIRROR, place.leaf + MIRROR + 4096);
  expect(await (await unlock(home)).health()).toMatchObject({ spoiledCopies: 1 });
});

test('an older block put back in its own place is noticed, and its contents are not served', async () => {
  const home = await newHome();
  const vault = await unlock(home);
  await vault.store.commit([put('k', 'old')]);
  const old = home.files.store.bytes.slice();
  await vault.store.commit([put('k', 'middle')]);
  await vault.store.commit([put('k', 'new')]);
  const leaf = 8192 + vault.region * 4096;
  home.files.store.bytes.set(old.subarray(leaf, leaf + 4096), leaf);
  expect(await contentsOf(vault)).toEqual({ k: 'new' });
  expect(await (await unlock(home, undefined, 'read')).health()).toMatchObject({ spoiledCopies: 1 });
  home.files.store.bytes.set(old.subarray(leaf + MIRROR, leaf + MIRROR + 4096), leaf + MIRROR);
  const replayed = await unlock(home);
  expect(await replayed.health()).toMatchObject({ lostBlocks: 1 });
  expect(await contentsOf(replayed)).toEqual({});
});

test('the empty root put back does not make the store empty', async () => {
  const home = copyOf(original);
  await (await unlock(home)).store.commit([put('k1000', everything.k1000)]);
  for (const at of [place.root, place.root + MIRROR])
    home.files.store.bytes.set(empty.subarray(at, at + 4096), at);
  const vault = await unlock(home);
  expect(await vault.health()).toMatchObject({ lostBlocks: 1 });
  expect(await contentsOf(vault)).toEqual(everything);
});

test('a record that lost a part is left out, never returned cut', async () => {
  const home = await newHome();
  const vault = await unlock(home);
  await vault.store.commit([put('ka', 'a'.repeat(19_500)), put('kb', 'b'.repeat(3900))]);
  const third = 3 * 8192 + vault.region * 4096;
  expect(Object.keys(await contentsOf(await unlock(spoil(home, third, third + MIRROR))))).toEqual(['kb']);
});

test('a store cut short is rebuilt from its first copies', async () => {
  const home = copyOf(original);
  await home.files.store.truncate(10_000_000);
  expect((await (await unlock(home)).health()).spoiledCopies).toBeGreaterThan(200);
  const vault = await unlock(home);
  expect([await vault.health(), home.files.store.bytes.length]).toEqual([WHOLE, 2 * MIRROR]);
  expect(await contentsOf(vault)).toEqual(everything);
});

test.each([
  ['from another vault', async () => (await newHome()).files.store.bytes],
  ['of no bytes', async () => new Uint8Array()],
])('a store %s is damage, not an empty notebook', async (_name, make) => {
  const home = copyOf(original);
  home.files.store.bytes = await make();
  const before = home.files.store.bytes.slice();
  await expect(unlock(home)).rejects.toMatchObject({ code: 'damaged' });
  expect(Buffer.compare(before, home.files.store.bytes)).toBe(0);
});

test.each([0, 32_768])('a damaged copy of the keys (at +%i) is reported and mended', async (shift) => {
  const home = copyOf(original);
  home.files.vault.bytes[place.keys + shift + 50] ^= 1;
  expect(await (await unlock(home)).health()).toMatchObject({ spoiledCopies: 1 });
  expect(await (await unlock(home)).health()).toEqual(WHOLE);
});
