import type { Receipt } from '@sayso/protocol';
import { hashOf } from './challenge.ts';
import { fingerprintOf, verifyAssertion } from './webauthn.ts';

/** Throws unless the receipt's key signed its statement. Returns that key's fingerprint, which the reader must know. */
export async function verifyReceipt({
  statement,
  assertion,
  publicKey,
  origin,
  rpId,
}: Receipt): Promise<string> {
  await verifyAssertion(
    assertion,
    hashOf(statement),
    { origin, rpId },
    { id: assertion.id, publicKey, counter: 0 },
  );
  return fingerprintOf(publicKey);
}
