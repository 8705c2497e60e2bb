import { PassphraseAttempts } from '@sayso/crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { OpenVault } from '@sayso/notebook';
import { newHome, unlock } from '../support/memory-vault.ts';

const MINUTE = 60_000;
afterEach(() => vi.useRealTimers());

async function openWithPage() {
  const vault = await unlock(await newHome());
  vi.useFakeTimers();
  const lock = vi.fn();
  const open = await OpenVault.around(
    vault,
    new PassphraseAttempts(Date.now),
    async () => ({ personSeen() {}, forgetNote: async () => {} }),
    lock,
  );
  const session = open.sessionOf(open.admit().token);
  session.connection = { send: vi.fn(), close: vi.fn() };
  return { open, session, lock };
}

test('the host locks after five minutes without a person, whatever else the page asks for', async () => {
  const { open, session, lock } = await openWithPage();
  vi.advanceTimersByTime(4 * MINUTE);
  await open.call(session, 'session.active', {});
  vi.advanceTimersByTime(4.9 * MINUTE);
  await open.call(session, 'notes.list', { limit: 1 });
  expect(lock).not.toHaveBeenCalled();
  vi.advanceTimersByTime(0.2 * MINUTE);
  expect(lock).toHaveBeenCalled();
});

test.each([
  ['sleep counts as idle', 60 * MINUTE, 1000],
  ['setting the clock back does not keep it open', -60 * MINUTE, 5 * MINUTE],
])('%s', async (_name, jump, wait) => {
  const { lock } = await openWithPage();
  vi.setSystemTime(Date.now() + jump);
  vi.advanceTimersByTime(wait);
  expect(lock).toHaveBeenCalled();
});

test('a person at the page resets the dead-man switch, and deleting a note erases what quoted it', async () => {
  const { open, session } = await openWithPage();
  const [personSeen, forgetNote] = [vi.spyOn(open.annex, 'personSeen'), vi.spyOn(open.annex, 'forgetNote')];
  await open.call(session, 'notes.delete', { id: 'n1' });
  expect([personSeen.mock.calls, forgetNote.mock.calls]).toEqual([[], [['n1']]]);
  await open.call(session, 'session.active', {});
  expect(personSeen).toHaveBeenCalledOnce();
});

test('an unlock whose page never connects does not last', async () => {
  const { session, lock } = await openWithPage();
  session.connection = undefined;
  vi.advanceTimersByTime(11_000);
  expect(lock).toHaveBeenCalled();
});
