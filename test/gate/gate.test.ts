import { redeem } from '@sayso/policy';
import { SaysoError } from '@sayso/protocol';
import { describe, expect, test } from 'vitest';
import { SoftwareKey } from '../support/authenticator.ts';
import { LOCAL, memoryGate, shell, SITE } from '../support/memory-gate.ts';
import { contentsOf, put } from '../support/memory-vault.ts';
import { typeErrorsIn } from '../support/type-errors.ts';

const MINUTE = 60_000;
const call = (connector = 'feeds') => ({ kind: 'connector', connector, action: 'list', input: '{}' });
const from = (name, kind = 'connector') => ({ asker: { kind, name }, impact: 'none' });
const failing = { perform: () => Promise.reject(new SaysoError('cannot_start')) };

describe('a Grant', () => {
  test('holds what was shown, whatever the asker changes, and is spent once', async () => {
    const world = await memoryGate();
    const deed = shell('shown');
    const { card, result } = await world.ask(deed, { perform: (_granted, grant) => redeem(grant, 'shell') });
    deed.argv[0] = 'swapped';
    await world.approve(card);
    expect([await result, world.done]).toEqual(['forbidden', [{ ...shell('shown'), asker: LOCAL }]]);
  });

  test('is no use forged, kept for later or for another kind of action', async () => {
    const world = await memoryGate();
    const withGrant = (use) =>
      world.service.gate.ask({ ...from('a'), signal: world.page.signal, describe: call }, use);
    let kept;
    await withGrant(async (grant) => ((kept = grant), {}));
    for (const grant of [kept, {}]) expect(() => redeem(grant, 'connector')).toThrow('not approved');
    await expect(withGrant(async (grant) => redeem(grant, 'shell'))).rejects.toThrow('not approved');
  });

  test('cannot be made, or done without, in code that compiles', () => {
    const misuse = [
      'void runCommand(action, sink);',
      'void runCommand({}, sink);',
      'void runCommand({ action, signal: new AbortController().signal }, sink);',
      'void runCommand(policyGrant, sink);',
      "import { withGrant } from '@sayso/policy';",
      "import * as inside from '@sayso/policy/grant';",
    ];
    const proper = [
      "import type { Grant } from '@sayso/policy'; import type { Deed, ShellExec } from '@sayso/protocol';",
      "import { runCommand, type OutputSink } from './shell/run-command.ts';",
      "declare const action: ShellExec, sink: OutputSink, grant: Grant<ShellExec>, policyGrant: Grant<Extract<Deed, { kind: 'policy' }>>;",
      'void runCommand(grant, sink);',
    ];
    expect(typeErrorsIn('apps/host/src', [...proper, ...misuse])).toEqual(misuse);
  });
});

describe('the sentinel', () => {
  test('three failures in a row pause that asker for five minutes', async () => {
    const world = await memoryGate();
    const results = [];
    for (const how of [failing, failing, {}, failing, failing, failing, {}])
      results.push(await world.approved(call(), { ...from('a'), ...how }));
    expect(results.slice(2)).toEqual([
      'done',
      'cannot_start',
      'cannot_start',
      'cannot_start',
      'breaker_open',
    ]);
    expect(await world.approved(call(), from('b'))).toBe('done');
    world.clock.advance(5 * MINUTE - 1);
    expect(await world.approved(call(), from('a'))).toBe('breaker_open');
    world.clock.advance(1);
    expect(await world.approved(call(), from('a'))).toBe('done');
  });

  test('a denial or a non-zero exit is no failure', async () => {
    const world = await memoryGate();
    for (let count = 0; count < 4; count++) {
      const { card, result } = await world.ask(shell());
      world.service.gate.deny(card.id);
      expect(await result).toBe('denied');
    }
    for (let count = 0; count < 4; count++)
      expect(await world.approved(shell(), { perform: () => ({ exitCode: 1 }) })).toBe('done');
  });

  test('each connector has 60 a minute, and unverified callers share 60 whatever they call themselves', async () => {
    const world = await memoryGate();
    for (let count = 0; count < 60; count++) {
      world.service.personSeen();
      expect([
        await world.approved(call(), from('a')),
        await world.approved(call(), from(`name ${count}`, 'local')),
      ]).toEqual(['done', 'done']);
    }
    const next = (request) => world.approved(call(), request);
    expect([await next(from('a')), await next(from('new', 'local')), await next(from('b'))]).toEqual([
      'rate_limited',
      'rate_limited',
      'done',
    ]);
    world.clock.advance(MINUTE);
    expect(await next(from('a'))).toBe('done');
  });

  test('after 120 actions with nobody there, nothing passes until a person is seen', async () => {
    const world = await memoryGate();
    for (let count = 0; count < 120; count++)
      expect(await world.approved(call(), from(`c${count % 3}`))).toBe('done');
    world.clock.advance(60 * MINUTE);
    expect(await world.approved(call(), from('new'))).toBe('unattended');
    world.service.personSeen();
    expect(await world.approved(call(), from('new'))).toBe('done');
  });

  test('its checks come in order, and being throttled skips none of the later ones', async () => {
    const world = await memoryGate({
      policy: { breakerFailures: 1, breakerMinutes: 6, asksPerMinute: 1, deadManActions: 2 },
    });
    await world.approved(call(), { ...from('broken'), ...failing });
    await world.approved(call(), from('hasty'));
    const destructive = async (name) =>
      (await world.ask(call(), { ...from(name), impact: undefined })).result;
    expect([await destructive('broken'), await destructive('hasty'), await destructive('new')]).toEqual([
      'breaker_open',
      'rate_limited',
      'unattended',
    ]);
    world.clock.advance(MINUTE);
    expect(await destructive('hasty')).toBe('unattended');
    world.clock.advance(MINUTE);
    world.service.personSeen();
    world.isAppAttached = false;
    expect([await destructive('hasty'), world.done.length]).toEqual(['no_app', 2]);
  });

  test.each([
    [call(), undefined],
    [call(), 'unheard of'],
    [call(), 'read'],
    [shell(), 'none'],
    [shell(), 'read'],
  ])('%j judged %s waits for a passkey', async (deed, impact) => {
    const world = await memoryGate();
    expect([(await world.ask(deed, { impact })).card?.action.kind, world.done]).toEqual([deed.kind, []]);
  });

  test('a full queue refuses more, but not the person’s own request', async () => {
    const world = await memoryGate();
    for (let count = 0; count < 32; count++) await world.ask(shell(), from(`c${count % 4}`));
    expect(await (await world.ask(shell())).result).toBe('queue_full');
    expect((await world.ask(shell(), from('app', 'app'))).card).toBeDefined();
  });
});

test('an action too long to show is refused, not cut', async () => {
  const world = await memoryGate();
  expect(await world.approved(shell('x'.repeat(33_000)))).toBe('too_long_to_show');
});

test.each(['asked', 'approved'])('if the %s entry cannot be written, nothing runs', async (entry) => {
  const world = await memoryGate();
  const breakDisk = () => (world.home.files.store.flush = () => Promise.reject(new SaysoError('disk_full')));
  if (entry === 'asked') breakDisk();
  const { card, result } = await world.ask(shell());
  breakDisk();
  if (entry === 'approved') await expect(world.approve(card)).rejects.toMatchObject({ code: 'disk_full' });
  expect([await result, world.done]).toEqual(['disk_full', []]);
});

test('a lock between the signature and the start stops it', async () => {
  const world = await memoryGate();
  const { card, result } = await world.ask(shell());
  await Promise.allSettled([world.approve(card), world.service.close()]);
  expect([await result, world.done]).toEqual(['locked', []]);
});

test('with the option on, an approval also needs the passphrase', async () => {
  const world = await memoryGate({ policy: { askPassphrase: true } });
  for (const [passphrase, outcome] of [
    [undefined, 'wrong_passphrase'],
    ['wrong', 'wrong_passphrase'],
    ['right', 'done'],
  ]) {
    const { card, result } = await world.ask(shell());
    await world.approve(card, {}, passphrase).catch(() => undefined);
    expect(await result).toBe(outcome);
  }
});

test('a passkey with no counter works again and again', async () => {
  const world = await memoryGate();
  await world.calls['passkeys.reset']({ passphrase: 'right' });
  const { challenge } = await world.calls['passkeys.begin']({ passphrase: 'right' });
  await world.calls['passkeys.finish']({
    name: 'Synced',
    registration: world.key.register(challenge, { counter: 0, flags: 0x1d }),
  });
  for (let count = 0; count < 2; count++) {
    const { card, result } = await world.ask(shell());
    await world.approve(card, { counter: 0, flags: 0x1d });
    expect(await result).toBe('done');
  }
  expect((await world.calls['gate.settings']({})).passkeys).toMatchObject([
    { isSynced: true, lastUsedAt: world.clock.wall },
  ]);
});

describe('a lease', () => {
  async function leased() {
    const world = await memoryGate();
    const connection = new AbortController();
    const holder = { signal: connection.signal };
    const { gate, mandates } = world.service;
    const bot = { kind: 'approve_bot', bot: { name: 'test' }, connectors: { feeds: '' } };
    await world.approving(
      gate.ask({ asker: LOCAL, ...holder, describe: () => bot }, (grant) =>
        mandates.keep(grant, []).then(() => ({})),
      ),
    );
    await mandates.lease(bot, holder);
    const isCovered = async (deed = call(), request = {}) => {
      const { card, result } = await world.ask(deed, { holder, impact: 'read', ...request });
      if (card) world.service.gate.deny(card.id);
      return (await result) === 'done';
    };
    const leases = async () => (await world.calls['gate.waiting']({})).leases;
    return { world, connection, holder, isCovered, leases };
  }

  test('covers only that holder’s read-only calls of that connector, for its number of uses', async () => {
    const { holder, isCovered, leases } = await leased();
    expect(await leases()).toMatchObject([{ holder: 'test', subject: 'feeds', usesLeft: 50 }]);
    expect([
      await isCovered(call('other')),
      await isCovered(call(), { impact: 'destructive' }),
      await isCovered(call(), { holder: { ...holder } }),
      await isCovered({ ...shell(), connector: 'feeds' }),
    ]).toEqual([false, false, false, false]);
    for (let use = 0; use < 50; use++) expect(await isCovered()).toBe(true);
    expect(await isCovered()).toBe(false);
  });

  test.each([
    ['its time is up', ({ world }) => world.clock.advance(30 * MINUTE)],
    ['the computer slept past its time', ({ world }) => (world.clock.wall += 30 * MINUTE)],
    ['its connection closes', ({ connection }) => connection.abort()],
    ['it is revoked', async ({ world, leases }) => world.calls['gate.revokeLease']((await leases())[0])],
    [
      'any passkey is removed',
      async ({ world }) => {
        await world.addSpare();
        await world.approving(
          world.calls['passkeys.remove']((await world.calls['gate.settings']({})).passkeys[1]),
        );
      },
    ],
    ['the passkeys are reset', ({ world }) => world.calls['passkeys.reset']({ passphrase: 'right' })],
  ])('ends when %s', async (_name, end) => {
    const setting = await leased();
    await end(setting);
    expect(await setting.isCovered()).toBe(false);
  });

  test('revoking it stops what is running under it', async () => {
    const { world, holder, leases } = await leased();
    const perform = async ({ signal }) => {
      await world.calls['gate.revokeLease']((await leases())[0]);
      signal.throwIfAborted();
    };
    expect([await world.approved(call(), { holder, impact: 'read', perform }), await leases()]).toEqual([
      'revoked',
      [],
    ]);
  });
});

describe('losing every passkey', () => {
  test.each(['reset', 'removal'])(
    'by %s keeps notes, drops credentials, and is announced at the next unlock',
    async (how) => {
      const world = await memoryGate();
      await world.vault.store.commit([put('note/1', 'kept'), put('credential/1', 'dropped')]);
      const waiting = await world.ask(shell());
      const [passkey] = (await world.calls['gate.settings']({})).passkeys;
      await expect(world.calls['passkeys.reset']({ passphrase: 'wrong' })).rejects.toMatchObject({
        code: 'wrong_passphrase',
      });
      await (how === 'reset'
        ? world.calls['passkeys.reset']({ passphrase: 'right' })
        : world.approving(world.calls['passkeys.remove'](passkey)));
      expect(await waiting.result).toBe('revoked');
      await world.calls['passkeys.acknowledge']({});
      expect([await contentsOf(world.vault, 'note/'), await contentsOf(world.vault, 'credential/')]).toEqual([
        { 'note/1': 'kept' },
        {},
      ]);

      const next = await memoryGate({ home: world.home, key: world.key });
      expect(await next.calls['gate.settings']({})).toMatchObject({
        passkeys: [],
        clearedAt: world.clock.wall,
      });
      for (const expected of [world.clock.wall, undefined]) {
        await next.calls['passkeys.acknowledge']({});
        expect((await next.calls['gate.settings']({})).clearedAt).toBe(expected);
        next.clock.advance(7 * 24 * 60 * MINUTE);
      }
    },
  );

  test('an enrolment begun with the passphrase cannot add a second passkey, and one that is late adds none', async () => {
    const world = await memoryGate();
    await world.calls['passkeys.reset']({ passphrase: 'right' });
    const [first, second, late] = [1, 2, 3].map((binding) => world.service.handlersFor({ binding }));
    const begin = async (calls) =>
      new SoftwareKey(SITE.origin).register(
        (await calls['passkeys.begin']({ passphrase: 'right' })).challenge,
      );
    const finish = (calls, registration) => calls['passkeys.finish']({ name: 'Key', registration });
    const stale = await begin(late);
    world.clock.advance(3 * MINUTE);
    await expect(finish(late, stale)).rejects.toMatchObject({ code: 'bad_assertion' });
    const registrations = [await begin(first), await begin(second)];
    await finish(first, registrations[0]);
    await expect(finish(second, registrations[1])).rejects.toMatchObject({ code: 'forbidden' });
  });
});
