import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { SaysoError, type Assertion, type Registration } from '@sayso/protocol';

/** Most of a megabyte, which someone who only keeps notes never needs. */
export const loadWebAuthn = (): Promise<typeof import('./webauthn-library.ts')> =>
  import('./webauthn-library.ts');
type Library = Awaited<ReturnType<typeof loadWebAuthn>>;

/** Ed25519, ES256 and RS256. Fixed, since the library's default differs between versions of Node. */
export const ALGORITHMS = [-8, -7, -257];

export interface Site {
  readonly origin: string;
  readonly rpId: string;
}

export interface Credential {
  readonly id: string;
  /** COSE, in base64url. */
  readonly publicKey: string;
  readonly counter: number;
  readonly isSynced: boolean;
}

export const toBase64Url = (bytes: Uint8Array): string =>
  bytes.toBase64({ alphabet: 'base64url', omitPadding: true });

const fromBase64Url = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.fromBase64(text, { alphabet: 'base64url' });

export function fingerprintOf(publicKey: string): string {
  return bytesToHex(sha256(fromBase64Url(publicKey)));
}

/** The library's own messages can quote a challenge, so none is passed on. */
export function refuseCeremony(): never {
  throw new SaysoError('bad_assertion', 'The passkey’s answer was not accepted. Nothing was done.');
}

/** The library lets a ceremony in another site's frame through. */
function refuseIfFramed({ decodeClientDataJSON }: Library, clientDataJSON: string): void {
  const { crossOrigin = false, topOrigin } = decodeClientDataJSON(clientDataJSON) as Record<string, unknown>;
  if (crossOrigin !== false || topOrigin !== undefined) refuseCeremony();
}

/** Attestation cannot show whose key it is, and checking a certificate would fetch its revocation list. */
function withoutAttestation(
  { decodeAttestationObject, isoCBOR }: Library,
  attestationObject: string,
): string {
  const authData = decodeAttestationObject(fromBase64Url(attestationObject)).get('authData');
  const fields = new Map<string, string | Map<string, string> | Uint8Array>([
    ['fmt', 'none'],
    ['attStmt', new Map()],
    ['authData', authData],
  ]);
  return toBase64Url(isoCBOR.encode(fields));
}

export async function verifyRegistration(
  registration: Registration,
  challenge: Uint8Array<ArrayBuffer>,
  site: Site,
): Promise<Credential> {
  const library = await loadWebAuthn();
  try {
    const { clientDataJSON, attestationObject } = registration.response;
    refuseIfFramed(library, clientDataJSON);
    const { verified, registrationInfo } = await library.verifyRegistrationResponse({
      response: {
        ...registration,
        response: { clientDataJSON, attestationObject: withoutAttestation(library, attestationObject) },
      },
      expectedChallenge: toBase64Url(challenge),
      expectedOrigin: site.origin,
      expectedRPID: site.rpId,
      requireUserPresence: true,
      requireUserVerification: true,
      supportedAlgorithmIDs: ALGORITHMS,
    });
    if (!verified) refuseCeremony();
    const { credential, credentialBackedUp } = registrationInfo;
    return {
      id: credential.id,
      publicKey: toBase64Url(credential.publicKey),
      counter: credential.counter,
      isSynced: credentialBackedUp,
    };
  } catch {
    refuseCeremony();
  }
}

/**
 * Requires presence, verification, this origin and RP ID, no frame, this credential, this challenge, and a
 * counter that has risen if the authenticator keeps one. Returns what has changed about the credential.
 */
export async function verifyAssertion(
  assertion: Assertion,
  challenge: Uint8Array<ArrayBuffer>,
  site: Site,
  { id, publicKey, counter }: Omit<Credential, 'isSynced'>,
): Promise<Pick<Credential, 'counter' | 'isSynced'>> {
  const library = await loadWebAuthn();
  try {
    if (assertion.id !== id) refuseCeremony();
    refuseIfFramed(library, assertion.response.clientDataJSON);
    const { verified, authenticationInfo } = await library.verifyAuthenticationResponse({
      response: assertion,
      expectedChallenge: toBase64Url(challenge),
      expectedOrigin: site.origin,
      expectedRPID: site.rpId,
      credential: { id, publicKey: fromBase64Url(publicKey), counter },
      requireUserVerification: true,
    });
    // A bad signature is returned, not thrown.
    if (!verified) refuseCeremony();
    return { counter: authenticationInfo.newCounter, isSynced: authenticationInfo.credentialBackedUp };
  } catch {
    refuseCeremony();
  }
}
