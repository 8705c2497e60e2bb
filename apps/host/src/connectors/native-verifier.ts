import { createHash, createPublicKey, verify } from 'node:crypto';
import type { Verifier } from '@sayso/connectors/package';

export const nativeVerifier: Verifier = {
  sha256: (bytes) => createHash('sha256').update(bytes).digest('hex'),
  isSignedBy({ publicKey, signature }, message) {
    const key = createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey, 'hex').toString('base64url') },
    });
    return verify(null, message, key, Buffer.from(signature, 'hex'));
  },
};
