import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PRESENT, SoftwareKey } from '../support/authenticator.ts';
import { memoryGate, shell, SITE } from '../support/memory-gate.ts';

const target = fc.nat(30);
const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ does: fc.constant('ask') }) },
  { weight: 4, arbitrary: fc.record({ does: fc.constant('approve'), target }) },
  {
    weight: 4,
    arbitrary: fc.record({
      does: fc.constantFrom('strange key', 'unverified', 'other card', 'twice'),
      target,
    }),
  },
  { weight: 2, arbitrary: fc.record({ does: fc.constantFrom('deny', 'leave'), target }) },
  {
    weight: 2,
    arbitrary: fc.record({
      does: fc.constantFrom('wait', 'sleep'),
      seconds: fc.constantFrom(1, 29, 30, 59, 60),
    }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ does: fc.constantFrom('detach', 'attach', 'attach', 'attach', 'lock', 'reset') }),
  },
);

test('in any order of events, an action runs once if its own live card was properly signed, and otherwise never', async () => {
  const seen = new Set();
  await fc.assert(
    fc.property(fc.array(step, { minLength: 30, maxLength: 50 }), async (steps) => {
      const world = await memoryGate();
      const { service, clock, page } = world;
      const requests = [];
      let standing = undefined;
      const waiting = () => requests.filter(({ fate }) => fate === undefined);
      const end = (some, fate) => some.forEach((request) => (request.fate ??= fate));

      for (const { does, target, seconds } of steps) {
        const carded = requests.filter(({ card }) => card).slice(-6);
        const request = carded[target % carded.length];
        if (does === 'ask') {
          const fate =
            standing ?? (waiting().length >= 8 ? 'queue_full' : world.isAppAttached ? undefined : 'no_app');
          const word = String(requests.length);
          requests.push({
            ...(await world.ask(shell(word))),
            word,
            fate,
            wall: clock.wall + 60_000,
            elapsed: clock.elapsed + 60_000,
          });
        } else if (does === 'wait') {
          clock.advance(seconds * 1000);
          end(
            waiting().filter(({ elapsed }) => elapsed <= clock.elapsed),
            'timed_out',
          );
        } else if (does === 'sleep') clock.wall += seconds * 1000;
        else if (does === 'attach' || does === 'detach') world.isAppAttached = does === 'attach';
        else if (does === 'lock') {
          end(waiting(), (standing = 'locked'));
          await service.close();
        } else if (does === 'reset') {
          end(waiting(), 'revoked');
          standing ??= 'no_passkey';
          await world.calls['passkeys.reset']({ passphrase: 'right' });
        } else if (request && does === 'deny') {
          end([request], 'denied');
          service.gate.deny(request.card.id);
        } else if (request && does === 'leave') {
          end([request], 'cancelled');
          request.caller.abort();
        } else if (request) {
          const isHonest = does === 'approve' || does === 'twice';
          const wasWaiting = request.fate === undefined;
          end([request], clock.wall >= request.wall ? 'timed_out' : isHonest ? 'done' : 'bad_assertion');
          const key =
            does === 'strange key'
              ? Object.assign(new SoftwareKey(SITE.origin), { id: world.key.id, counter: 1e6 })
              : world.key;
          const signed =
            does === 'other card'
              ? { ...request.card, action: { ...request.card.action, argv: ['other'] } }
              : request.card;
          const assertion = key.sign(signed, page.binding, does === 'unverified' ? { flags: PRESENT } : {});
          const tries = Array.from({ length: does === 'twice' ? 2 : 1 }, () =>
            service.gate.approve(request.card.id, page.binding, { assertion }),
          );
          const accepted = (await Promise.allSettled(tries)).filter(({ status }) => status === 'fulfilled');
          expect(accepted.length).toBe(Number(wasWaiting && request.fate === 'done'));
        }

        for (const { fate, result } of requests) if (fate) expect(await result).toBe(fate);
        expect(service.gate.pending()).toEqual(waiting().map(({ card }) => card));
        const ran = requests.filter(({ fate }) => fate === 'done').map(({ word }) => word);
        expect(world.done.map(({ argv }) => argv[0]).sort()).toEqual(ran.sort());
      }

      const { items, isIntact } = await world.calls['activity.list']({ limit: 100 });
      const recorded = items
        .filter(({ action }) => action)
        .map(({ action, event, reason }) => [action.argv[0], reason ?? event]);
      const admitted = requests.filter(
        ({ card, fate }) => card || fate === 'no_app' || fate === 'no_passkey',
      );
      expect([isIntact, recorded.reverse()]).toEqual([
        true,
        admitted.map(({ word, fate }) => [word, fate ?? 'asked']),
      ]);
      for (const { fate } of requests) seen.add(fate);
    }),
    { seed: 2027, numRuns: 30 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'done',
      'denied',
      'cancelled',
      'timed_out',
      'bad_assertion',
      'locked',
      'revoked',
      'no_app',
      'no_passkey',
    ]),
  );
});
