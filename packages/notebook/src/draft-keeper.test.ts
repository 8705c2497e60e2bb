import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DraftKeeper } from './draft-keeper.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function setUp() {
  const world = {
    host: 'up',
    canStash: true,
    vault: undefined,
    browser: undefined,
    place: undefined,
    sends: 0,
    stashes: 0,
  };
  const keeper = new DraftKeeper({
    async send({ text }) {
      world.sends++;
      if (world.host === 'hung') await new Promise(() => undefined);
      if (world.host === 'down') throw new Error('down');
      world.vault = text;
    },
    async stash({ text }) {
      world.stashes++;
      if (!world.canStash) throw new Error('quota');
      world.browser = text;
    },
    clearStash: async () => void (world.browser = undefined),
    report: ({ place }) => (world.place = place),
  });
  const type = async (text, wait = 1000) => {
    keeper.update({ text });
    await vi.advanceTimersByTimeAsync(wait);
  };
  return { world, keeper, type };
}

test('a working host gets the newest text, paced, and the browser stores nothing', async () => {
  const { world, type } = setUp();
  for (let length = 1; length <= 50; length++) await type('a'.repeat(length), 20);
  await vi.advanceTimersByTimeAsync(300);
  expect(world).toMatchObject({ vault: 'a'.repeat(50), place: 'vault', sends: 5, stashes: 0 });
});

test.each(['down', 'hung'])('with the host %s, the newest text waits in the browser', async (host) => {
  const { world, type } = setUp();
  await type('one');
  world.host = host;
  await type('one two');
  await type('one two three');
  expect(world).toMatchObject({ vault: 'one', browser: 'one two three', place: 'browser' });
});

test('the browser forgets the text once the host has it', async () => {
  const { world, keeper, type } = setUp();
  world.host = 'down';
  await type('one');
  expect(await keeper.settle()).toBe(false);
  world.host = 'up';
  expect(await keeper.settle()).toBe(true);
  expect(world).toMatchObject({ vault: 'one', browser: undefined, place: 'vault' });
});

test('settling does not wait for the pace', async () => {
  const { world, keeper, type } = setUp();
  await type('one', 1);
  await type('one two', 1);
  expect(await keeper.settle()).toBe(true);
  expect(world.vault).toBe('one two');
});

test('text that is kept nowhere is reported so', async () => {
  const { world, type } = setUp();
  world.host = 'down';
  await type('one');
  world.canStash = false;
  await type('one two');
  expect(world.place).toBe('nowhere');
});

test('new text is not called kept on the strength of the text before it', async () => {
  const { world, keeper, type } = setUp();
  world.host = 'down';
  await type('one');
  keeper.update({ text: 'one two' });
  expect(world.place).toBe('on_its_way');
});
