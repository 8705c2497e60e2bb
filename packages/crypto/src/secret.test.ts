import { format, inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { typeErrorsIn } from '../../../test/support/type-errors.ts';
import { consuming, Secret } from './secret.ts';

const make = () => Secret.take(new TextEncoder().encode('hunter2'));

describe('at run time', () => {
  test.each([
    ['interpolating', (secret) => `${secret}`],
    ['concatenating', (secret) => '' + secret],
    ['String', (secret) => String(secret)],
    ['JSON', (secret) => JSON.stringify({ nested: [secret] })],
    ['cloning', (secret) => structuredClone(secret)],
    ['replacing expose', (secret) => (secret.expose = () => undefined)],
  ])('%s throws', (_name, misuse) => {
    expect(() => misuse(make())).toThrow();
  });

  test('logging and inspecting show nothing of the value', () => {
    expect(format(make())).toBe('[Secret]');
    const forced = inspect(make(), { customInspect: false, showHidden: true, getters: true, depth: null });
    expect(forced).not.toMatch(/hunter|104|Uint8Array/);
  });

  test('taking zeroes the source, and disposing zeroes the memory before releasing it', () => {
    const source = Uint8Array.of(1, 2, 3);
    const bytes = new Uint8Array(3);
    let atRelease;
    const secret = Secret.take(source, () => ({ bytes, release: () => (atRelease = [...bytes]) }));
    expect([[...source], secret.expose((value) => [...value])]).toEqual([
      [0, 0, 0],
      [1, 2, 3],
    ]);
    secret.dispose();
    expect(atRelease).toEqual([0, 0, 0]);
    expect(() => secret.expose(() => 1)).toThrow('disposed');
  });

  test('consuming disposes after a failure too', async () => {
    const secret = make();
    await expect(consuming(secret, () => Promise.reject(new Error('no')))).rejects.toThrow('no');
    expect(() => secret.expose(() => 1)).toThrow('disposed');
  });
});

test('misuse does not compile', () => {
  const proper = ['secret.expose((bytes) => bytes.length);', 'secret.expose(() => {});', 'secret.dispose();'];
  const misuse = [
    '`${secret}`;',
    "'key: ' + secret;",
    '({ ...secret });',
    'secret satisfies string;',
    'secret satisfies Uint8Array;',
    'Uint8Array.of(1) satisfies Secret;',
    "'text' satisfies Secret;",
    'secret.bytes;',
    'secret.expose(async (bytes) => bytes.length);',
    'new Secret();',
  ];
  const lines = ["import { Secret } from './secret.ts'; declare const secret: Secret;", ...proper, ...misuse];
  expect(typeErrorsIn('packages/crypto/src', lines)).toEqual(misuse);
});
