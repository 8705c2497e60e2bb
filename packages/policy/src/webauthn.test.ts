import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeAttestationObject, parseAuthenticatorData } from '@simplewebauthn/server/helpers';
import { describe, expect, test, vi } from 'vitest';
import { canonicalJson } from './challenge.ts';
import { verifyAssertion, verifyRegistration } from './webauthn.ts';

const bytes = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));
const text = (hex) => Buffer.from(hex, 'hex').toString('base64url');
const read = (name) =>
  JSON.parse(readFileSync(join(process.env.SAYSO_REFERENCE, 'data/vectors', name), 'utf8'));

test('canonical JSON sorts keys and drops what is undefined', () => {
  expect(canonicalJson({ b: [1e21, '\n'], 10: 1, a: undefined, 2: { é: 1, z: 2 } })).toBe(
    '{"10":1,"2":{"z":2,"é":1},"b":[1e+21,"\\n"]}',
  );
});

describe.runIf(process.env.SAYSO_REFERENCE)('published vectors', () => {
  async function accepted(verify) {
    const { origin, rpId, vectors } = read('webauthn-l3.json');
    const names = [];
    for (const vector of vectors) {
      const id = text(vector.registration.credentialId);
      const wrap = (response) => ({
        id,
        rawId: id,
        type: 'public-key',
        clientExtensionResults: {},
        response,
      });
      await verify(vector, wrap, { origin, rpId }).then(
        () => names.push(vector.name),
        (error) => expect(error.code).toBe('bad_assertion'),
      );
    }
    return names;
  }

  test('W3C assertions pass only when verified and not framed', async () => {
    const names = await accepted(({ registration, authentication: { challenge, ...fields } }, wrap, site) => {
      const { credentialPublicKey } = parseAuthenticatorData(
        decodeAttestationObject(bytes(registration.attestationObject)).get('authData'),
      );
      const assertion = wrap(
        Object.fromEntries(Object.entries(fields).map(([name, hex]) => [name, text(hex)])),
      );
      const publicKey = Buffer.from(credentialPublicKey).toString('base64url');
      return verifyAssertion(assertion, bytes(challenge), site, { id: assertion.id, publicKey, counter: 0 });
    });
    expect(names).toEqual(['none-es256-long-credential-id', 'packed-es256', 'packed-es384']);
  });

  test('W3C registrations pass only when verified, not framed and of our algorithms, and fetch nothing', async () => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('no network'));
    const names = await accepted(
      ({ registration: { challenge, clientDataJSON, attestationObject } }, wrap, site) =>
        verifyRegistration(
          wrap({ clientDataJSON: text(clientDataJSON), attestationObject: text(attestationObject) }),
          bytes(challenge),
          site,
        ),
    );
    expect(names).toEqual(['packed-self-es256', 'packed-es256', 'packed-rs256']);
    expect(fetch).not.toHaveBeenCalled();
  });

  test('RFC 8785', () => {
    const { vectors, numbers } = read('jcs-rfc8785.json');
    expect(vectors.map(({ input }) => canonicalJson(JSON.parse(input)))).toEqual(
      vectors.map(({ canonical }) => canonical),
    );
    expect(numbers.map(({ ieee754 }) => canonicalJson([Buffer.from(ieee754, 'hex').readDoubleBE()]))).toEqual(
      numbers.map(({ canonical }) => `[${canonical}]`),
    );
  });
});
