import { SaysoError } from '@sayso/protocol';
import { expect, test } from 'vitest';
import { PassphraseAttempts } from './attempts.ts';

const wrong = () => Promise.reject(new SaysoError('wrong_passphrase'));
const right = () => Promise.resolve('open');

test('waits double from the third mistake, stop at 30 s, and end with a success', async () => {
  let now = 0;
  const attempts = new PassphraseAttempts(() => now);
  await attempts.attempt(wrong).catch(() => undefined);
  await attempts.attempt(wrong).catch(() => undefined);
  for (const seconds of [2, 4, 8, 16, 30, 30]) {
    await expect(attempts.attempt(wrong)).rejects.toMatchObject({ code: 'wrong_passphrase' });
    await expect(attempts.attempt(right)).rejects.toMatchObject({
      code: 'slow_down',
      retryAfterSeconds: seconds,
    });
    now += seconds * 1000;
  }
  expect(await attempts.attempt(right)).toBe('open');
  await attempts.attempt(wrong).catch(() => undefined);
  expect(await attempts.attempt(right)).toBe('open');
});

test('guesses cannot run side by side', async () => {
  const attempts = new PassphraseAttempts(() => 0);
  const results = await Promise.allSettled([attempts.attempt(wrong), attempts.attempt(right)]);
  expect(results.map(({ reason }) => reason.code)).toEqual(['wrong_passphrase', 'slow_down']);
});
