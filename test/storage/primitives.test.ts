import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Secret, typedPassphrase } from '@sayso/crypto';
import { portablePrimitives } from '@sayso/crypto/portable';
import * as fc from 'fast-check';
import { argon2id } from 'hash-wasm';
import { describe, expect, test } from 'vitest';
import { nativePrimitives } from '../../apps/host/src/adapters/native-primitives.ts';
import { isSignedBy, sign } from '@sayso/crypto/signing';

const hex = (text) => Uint8Array.from(Buffer.from(text, 'hex'));
const toHex = (bytes) => Buffer.from(bytes).toString('hex');

test('the derivation matches the reference implementation at our cost', async () => {
  const key = await portablePrimitives.stretch(typedPassphrase('password'), Buffer.from('saltsaltsaltsalt'));
  expect(key.expose(toHex)).toBe('ac15942c3e63386a50cb7dab2ef19c9af40c56a2153409ab0ad7a45af500f1bc');
});

test('the host and the browser seal the same bytes, and both notice any change', async () => {
  const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length });
  const cases = fc.tuple(bytes(32), bytes(24), fc.uint8Array(), fc.uint8Array({ maxLength: 5000 }), fc.nat());
  await fc.assert(
    fc.property(cases, ([keyBytes, nonce, context, plaintext, place]) => {
      const key = Secret.take(keyBytes.slice(), nativePrimitives.allocate);
      const sealed = nativePrimitives.encrypt(key, nonce, context, plaintext);
      expect(sealed).toEqual(portablePrimitives.encrypt(key, nonce, context, plaintext));
      const changed = sealed.with(place % sealed.length, sealed[place % sealed.length] ^ 1);
      for (const primitives of [nativePrimitives, portablePrimitives]) {
        expect(primitives.decrypt(key, nonce, context, sealed)).toEqual(plaintext);
        expect(primitives.decrypt(key, nonce, context, changed)).toBeUndefined();
      }
      key.dispose();
    }),
    { seed: 2027 },
  );
});

describe.runIf(process.env.SAYSO_REFERENCE)('published vectors', () => {
  const vectors = (name) =>
    JSON.parse(readFileSync(join(process.env.SAYSO_REFERENCE, 'data/vectors', name), 'utf8')).vectors;

  test.each([
    ['native', nativePrimitives],
    ['portable', portablePrimitives],
  ])('XChaCha20-Poly1305, %s', (_name, primitives) => {
    const [{ key, nonce, aad, plaintext, ciphertext, tag }] = vectors('xchacha20-poly1305.json');
    expect(toHex(primitives.encrypt(Secret.take(hex(key)), hex(nonce), hex(aad), hex(plaintext)))).toBe(
      ciphertext + tag,
    );
  });

  test('Ed25519', () => {
    for (const { secretKey, publicKey, message, signature } of vectors('ed25519.json')) {
      expect(sign(Secret.take(hex(secretKey)), hex(message))).toEqual({ publicKey, signature });
      expect(
        [message, `${message}00`].map((each) => isSignedBy({ publicKey, signature }, hex(each))),
      ).toEqual([true, false]);
    }
  });

  test('Argon2id, apart from the one with associated data, which hash-wasm and Sayso do not use', async () => {
    const usable = vectors('argon2id.json').filter(({ associatedData }) => associatedData === '');
    expect(usable.length).toBe(8);
    for (const { password, salt, memoryKiB, iterations, parallelism, tag } of usable) {
      const options = {
        password: hex(password),
        salt: hex(salt),
        memorySize: memoryKiB,
        iterations,
        parallelism,
      };
      expect(await argon2id({ ...options, hashLength: tag.length / 2 })).toBe(tag);
    }
  });
});
