import { decodeJson, jsonChange } from '@sayso/crypto';
import { readChain } from '@sayso/policy';
import { expect, test, vi } from 'vitest';
import { memoryGate, shell } from '../support/memory-gate.ts';
import { contentsOf } from '../support/memory-vault.ts';

const DAY = 86_400_000;
const activity = (world, query) => world.calls['activity.list']({ limit: 100, ...query });
const everything = async (world) => JSON.stringify(await contentsOf(world.vault, 'audit/'));

async function refused(world, word) {
  const { card, result } = await world.ask(shell(word));
  if (card) world.service.gate.deny(card.id);
  return result;
}

test('the approval is on the disk before the action starts', async () => {
  const world = await memoryGate();
  const events = async () => (await readChain(world.vault.store)).links.map(({ entry }) => entry.event);
  let atStart;
  await world.approved(shell(), { perform: async () => void (atStart = await events()) });
  expect([atStart, await events()]).toEqual([
    ['first_passkey', 'asked', 'approved'],
    ['first_passkey', 'asked', 'approved', 'done'],
  ]);
});

const edited = ({ key, value }, changes) => jsonChange(key, { ...decodeJson(value), ...changes });

test.each([
  ['editing an entry', (entries) => [edited(entries[2], { event: 'refused' })]],
  ['editing the newest entry', (entries) => [edited(entries.at(-1), { at: 0 })]],
  ['editing a payload', (_entries, payloads) => [edited(payloads[1], { action: shell('harmless') })]],
  [
    'reordering',
    ([, a, b]) => [
      { key: a.key, value: b.value },
      { key: b.key, value: a.value },
    ],
  ],
  ['removing from the middle', (entries) => [{ key: entries[2].key }]],
  ['cutting the start', (entries) => [{ key: entries[0].key }]],
  ['cutting the end', (entries) => [{ key: entries.at(-1).key }]],
  ['removing every entry', (entries) => entries.map(({ key }) => ({ key }))],
  ['removing the ends', () => [{ key: 'audit/ends' }]],
])('%s is detected, and later entries do not cover it up', async (_name, tamper) => {
  const world = await memoryGate();
  await world.approved(shell());
  const { store } = world.vault;
  expect((await readChain(store)).isIntact).toBe(true);
  await store.commit(
    tamper(await store.list({ prefix: 'audit/entry/' }), await store.list({ prefix: 'audit/payload/' })),
  );
  const next = await memoryGate({ home: world.home, key: world.key });
  await next.approved(shell());
  expect([(await activity(next)).isIntact, (await readChain(next.vault.store)).isIntact]).toEqual([
    false,
    false,
  ]);
});

test('details are erased on request or with their note, and the chain still holds', async () => {
  const world = await memoryGate();
  await world.approved(shell('marigold'), { perform: () => ({ exitCode: 7 }) });
  await world.approved(shell('periwinkle'), { noteIds: ['n1'] });
  await world.approved(shell('foxglove'), { noteIds: ['n2'] });
  const waiting = await world.ask(shell('periwinkle again'), { noteIds: ['n1'] });
  expect(JSON.stringify(await contentsOf(world.vault, 'audit/entry/'))).not.toContain('marigold');

  await world.service.forgetNote('n1');
  await world.calls['activity.erase']({ id: (await activity(world)).items[3].id });
  expect([await waiting.result, (await everything(world)).match(/marigold|periwinkle|foxglove/g)]).toEqual([
    'revoked',
    ['foxglove', 'foxglove'],
  ]);
  const { items } = await activity(world);
  expect(items[0].event).toBe('details_erased');
  expect(items[4]).toMatchObject({ kind: 'shell', exitCode: 7 });
  expect(items.slice(2, 5).map(({ event, isErased, hasReceipt }) => [event, isErased, hasReceipt])).toEqual([
    ['done', false, true],
    ['done', true, false],
    ['done', true, false],
  ]);
  expect((await readChain(world.vault.store)).isIntact).toBe(true);
});

test('ten thousand throttled asks are one counted entry, and one write', async () => {
  const world = await memoryGate({ policy: { asksPerMinute: 1 } });
  await refused(world);
  const commit = vi.spyOn(world.vault.store, 'commit');
  for (let count = 0; count < 10_000; count++) await refused(world);
  world.clock.advance(60_000);
  expect((await activity(world)).items[0]).toMatchObject({
    event: 'throttled',
    counts: { rate_limited: 10_000 },
  });
  expect(commit).toHaveBeenCalledTimes(1);
});

test('entries expire after 90 days, with their details', async () => {
  const world = await memoryGate();
  await world.approved(shell('marigold'));
  world.clock.advance(89 * DAY);
  await world.approved(shell('foxglove'));
  expect((await activity(world)).items.length).toBe(3);
  world.clock.advance(2 * DAY);
  const next = await memoryGate({ home: world.home, key: world.key, clock: world.clock });
  expect(await activity(next)).toMatchObject({ items: [{ action: { argv: ['foxglove'] } }], isIntact: true });
  expect(await everything(next)).not.toContain('marigold');
  expect((await readChain(next.vault.store)).isIntact).toBe(true);
});

test('large asks cannot push out an approval, and large approvals cannot crowd out notes', async () => {
  const world = await memoryGate();
  await world.approved(shell('marigold'));
  const many = async (each) => {
    for (let count = 0; count < 90; count++) {
      world.clock.advance(2000);
      world.service.personSeen();
      await each('x'.repeat(30_000));
    }
  };
  await many((word) => refused(world, word));
  expect(await everything(world)).toContain('marigold');
  await many((word) => world.approved(shell(word)));
  const bytes = (await world.vault.store.list({ prefix: 'audit/' })).reduce(
    (sum, { value }) => sum + value.length,
    0,
  );
  expect(bytes).toBeLessThan((await world.vault.store.capacity()) / 4);
  expect([world.done.length, (await readChain(world.vault.store)).isIntact]).toEqual([91, true]);
});

test('activity comes in pages, newest first', async () => {
  const world = await memoryGate();
  for (const word of ['one', 'two', 'three']) await refused(world, word);
  const first = await activity(world, { limit: 2 });
  const second = await activity(world, { limit: 2, past: first.items[1].id });
  expect([...first.items, ...second.items].map(({ action, event }) => action?.argv[0] ?? event)).toEqual([
    'three',
    'two',
    'one',
    'first_passkey',
  ]);
  expect([first.hasMore, second.hasMore]).toEqual([true, false]);
});
