import { SaysoError } from '@sayso/protocol/errors';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Link } from './link.ts';

const CALL = { session: '', folder: '', tool: 'bash', input: {} };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function linkTo(connection) {
  const connect = vi.fn(() => connection);
  const link = new Link(connect, { onAdmitted: vi.fn(), obey: vi.fn() });
  link.start();
  return { link, connect };
}

test.each([
  ...['unreachable', 'locked', 'no_app', 'no_passkey'].map((code) => [code, 3]),
  ...['denied', 'timed_out', 'revoked'].map((code) => [code, 1]),
])('after %s, five seconds see %i attempts, and a call makes one more', async (code, attempts) => {
  const refused = { admitted: Promise.resolve(false), closed: Promise.resolve(new SaysoError(code)) };
  const { link, connect } = linkTo(refused);
  await vi.advanceTimersByTimeAsync(5000);
  expect(connect).toHaveBeenCalledTimes(attempts);
  await expect(link.ask(CALL)).rejects.toMatchObject({ code });
  expect(connect).toHaveBeenCalledTimes(attempts + 1);
});

test('a host that hangs while a person decides denies in the end, and only eight calls wait', async () => {
  const { link } = linkTo({
    admitted: Promise.resolve(true),
    closed: new Promise(() => undefined),
    ask: (_call, { signal, onWaiting }) =>
      new Promise((_resolve, reject) => (onWaiting(), signal.addEventListener('abort', reject))),
  });
  const codes = [];
  for (let count = 0; count < 9; count++) link.ask(CALL).catch(({ code }) => codes.push(code));
  await vi.advanceTimersByTimeAsync(10 * 60_000);
  expect(codes).toEqual(['busy']);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(codes).toEqual(['busy', ...Array(8).fill('timed_out')]);
});
