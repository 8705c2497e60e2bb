import { Secret } from '@sayso/crypto';
import { CredentialFilter, fingerprintOf, Placeholders } from '@sayso/policy/sanitizer';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CAUGHT } from './corpus-caught.ts';
import { CAUGHT_LATER, ORDINARY_LATER } from './corpus-held-out.ts';
import { ORDINARY } from './corpus-ordinary.ts';
import { DISGUISES, GITHUB, knowing, VAULT_KEY } from './samples.ts';

const RUNS = { seed: 1, numRuns: 200 };
const sanitizer = knowing(VAULT_KEY);
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
const CREDENTIALS = [
  ...CAUGHT.credential,
  ...CAUGHT_LATER.credential,
  ...Object.values(DISGUISES).flatMap((hide) => [hide(VAULT_KEY), hide(GITHUB)]),
];

function through(stream: { push(chunk: string): string; end(): string }, text: string, steps = [1]): string {
  let output = '';
  for (let at = 0, i = 0; at < text.length; i++)
    output += stream.push(text.slice(at, (at += steps[i % steps.length] ?? 1)));
  return output + stream.end();
}

test('a stream blocks exactly what a scan finds', () => {
  for (const sample of [...CREDENTIALS, ...ORDINARY, ...ORDINARY_LATER]) {
    const text = `Here it is: ${sample} and that was all.`;
    const found = sanitizer.scan(text).filter(({ kind }) => kind === 'credential');
    const expected = found.reduceRight(
      (rest, { start, end }) => `${rest.slice(0, start)}[blocked]${rest.slice(end)}`,
      text,
    );
    const filter = new CredentialFilter(sanitizer);
    expect.soft(through(filter, text)).toBe(expected);
    expect.soft(filter.blocks).toBe(found.length);
  }
});

test('chunking never changes the result', async () => {
  const part = fc.oneof(
    fc.constantFrom(...CREDENTIALS, ...ORDINARY, ' ', '\n'),
    fc.string({ unit: 'binary' }),
  );
  await fc.assert(
    fc.property(fc.array(part, { maxLength: 5 }), sizes, (parts, steps) => {
      const text = parts.join('');
      expect(through(new CredentialFilter(sanitizer), text, steps)).toBe(
        through(new CredentialFilter(sanitizer), text, [text.length]),
      );
    }),
    RUNS,
  );
});

test('any printable key is blocked, whatever its neighbours', async () => {
  await fc.assert(
    fc.property(
      fc.stringMatching(/^[!-~]{8,300}$/, { size: 'medium' }),
      fc.string(),
      fc.string(),
      (key, before, after) => {
        const filter = new CredentialFilter(knowing(key));
        expect(through(filter, before + key + after)).not.toContain(key);
        expect(filter.blocks).toBeGreaterThan(0);
      },
    ),
    RUNS,
  );
});

test('a fingerprint survives JSON, and has nothing in common under another key', () => {
  const [one, other] = [1, 2].map((byte) =>
    fingerprintOf(Secret.take(new TextEncoder().encode(VAULT_KEY)), new Uint8Array(32).fill(byte)),
  );
  expect(JSON.parse(JSON.stringify(one))).toEqual(one);
  expect(one?.mac).not.toBe(other?.mac);
  expect(one?.outline).not.toBe(other?.outline);
});

test('a key of under 8 characters is not looked for', () => {
  expect(knowing('evening').scan('that evening')).toEqual([]);
});

test('prose flows within a few words, and Chinese at once', () => {
  const filter = new CredentialFilter(sanitizer);
  let held = 0;
  for (const character of ORDINARY.slice(0, 7).join(' ')) {
    held += 1 - filter.push(character).length;
    expect(held).toBeLessThan(30);
  }
  expect(new CredentialFilter(sanitizer).push('你好，我在这里。')).toBe('你好，我在这里。');
});

test('placeholders restore what they hid, even beside text that looks like one', async () => {
  const part = fc.constantFrom(...CAUGHT.personal, '[EMAIL_1]', '[NAME_1]', '[TEXT_1]', '[', '[PHONE_');
  await fc.assert(
    fc.property(fc.array(fc.array(part)), sizes, (messages, steps) => {
      const placeholders = new Placeholders();
      for (const text of messages.map((parts) => parts.join(' '))) {
        const hidden = placeholders.hide(text, sanitizer.scan(text));
        expect(placeholders.restore(hidden)).toBe(text);
        expect(through(placeholders.restorer(), hidden, steps)).toBe(text);
      }
    }),
    RUNS,
  );
});

test('one value keeps one placeholder, which can be reviewed', () => {
  const placeholders = new Placeholders();
  const text = '😀 Ro\u200bbin: a@example.org, b@example.org, a@example.org';
  const hidden = placeholders.hide(text, sanitizer.scan(text));
  expect(hidden).toBe('😀 [NAME_1]: [EMAIL_1], [EMAIL_2], [EMAIL_1]');
  expect(placeholders.usedIn('[EMAIL_2] [EMAIL_9]')).toEqual([
    { placeholder: '[EMAIL_2]', original: 'b@example.org' },
  ]);
});
