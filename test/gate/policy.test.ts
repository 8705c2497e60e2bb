import { expect, test } from 'vitest';
import { memoryGate, shell, SITE } from '../support/memory-gate.ts';

const STRICT = {
  breakerFailures: 1,
  breakerMinutes: 60,
  asksPerMinute: 1,
  deadManActions: 1,
  approvalSeconds: 5,
  askPassphrase: true,
  commandSeconds: 1,
  commandOutputMiB: 1,
  dailyTokens: 5,
  toolWrites: false,
  allowTools: [],
  denyTools: ['shell'],
  sanitizer: true,
};
const LOOSE = {
  breakerFailures: 100,
  breakerMinutes: 1,
  asksPerMinute: 6000,
  deadManActions: 100_000,
  approvalSeconds: 600,
  askPassphrase: false,
  commandSeconds: 86_400,
  commandOutputMiB: 4096,
  dailyTokens: 1e9,
  toolWrites: true,
  allowTools: ['*'],
  denyTools: [],
  sanitizer: false,
};
const settingsOf = (world) => world.calls['gate.settings']({});

test.each([1, 3650])(
  'the file tightens every rule, loosens none, and does not set activity to %i days',
  async (activityDays) => {
    const world = await memoryGate({ policy: STRICT });
    const next = await memoryGate({ home: world.home, key: world.key, policy: { ...LOOSE, activityDays } });
    const { policy, proposed } = await settingsOf(next);
    expect([policy, proposed.length]).toEqual([{ ...STRICT, activityDays: 90 }, 14]);
  },
);

test('however tight the file made things, the person has a minute and several tries to undo it', async () => {
  const world = await memoryGate({ policy: STRICT });
  world.policy = {};
  for (const passphrase of ['mistyped', 'right']) {
    const changing = world.calls['gate.changePolicy'](LOOSE).catch(() => undefined);
    const card = await world.nextCard();
    world.clock.advance(59_000);
    await world.approve(card, {}, passphrase).catch(() => undefined);
    await changing;
  }
  expect((await settingsOf(world)).policy).toMatchObject(LOOSE);
});

test('a change is not made over one that happened while it waited', async () => {
  const world = await memoryGate();
  const changing = world.calls['gate.changePolicy']({ commandSeconds: 500 });
  await world.nextCard();
  world.policy = { commandSeconds: 10 };
  await settingsOf(world);
  await expect(world.approving(changing)).rejects.toMatchObject({ code: 'changed' });
});

test('a passkey is not removed as the last unless its card said so', async () => {
  const world = await memoryGate();
  await world.addSpare();
  const [own, spare] = (await settingsOf(world)).passkeys;
  const removals = [spare, own].map((passkey) =>
    world.calls['passkeys.remove'](passkey).then(
      () => 'done',
      ({ code }) => code,
    ),
  );
  await world.nextCard(1);
  for (const [index, outcome] of ['done', 'changed'].entries())
    expect(await world.approving(removals[index])).toBe(outcome);
});

test('a passkey counts only under the RP ID that it was enrolled for', async () => {
  const world = await memoryGate();
  const moved = await memoryGate({
    home: world.home,
    key: world.key,
    site: { ...SITE, rpId: 'other.localhost' },
  });
  const { card, result } = await moved.ask(shell());
  await moved.approve(card, { rpId: 'other.localhost' }).catch(() => undefined);
  expect(await result).toBe('bad_assertion');
});
