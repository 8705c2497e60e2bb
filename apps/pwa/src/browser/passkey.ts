import { hashOf } from '@sayso/policy/challenge';
import type { Assertion, Enrolment, PasskeySummary, Registration, Statement } from '@sayso/protocol';
import {
  bufferToBase64URLString,
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
} from '@simplewebauthn/browser';
import { Explained, t } from '../locales/text.ts';

type Descriptors = NonNullable<Parameters<typeof startAuthentication>[0]['optionsJSON']['allowCredentials']>;

function descriptorsOf(passkeys: readonly PasskeySummary[]): Descriptors {
  return passkeys.map(({ id, transports }) => ({ id, type: 'public-key', transports: [...transports] }));
}

/** The prompt closes when `signal` aborts. */
async function prompting<T>(signal: AbortSignal, ceremony: () => Promise<T>): Promise<T> {
  const cancel = (): void => WebAuthnAbortService.cancelCeremony();
  signal.throwIfAborted();
  signal.addEventListener('abort', cancel);
  try {
    return await ceremony();
  } catch (error) {
    // Browsers give one answer for cancelling, timing out and having no authenticator, on purpose.
    const isKnown = error instanceof Error && error.name === 'InvalidStateError';
    throw new Explained(isKnown ? t.passkeys.alreadyAdded : t.passkeys.notUsed);
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

export async function createPasskey(
  { challenge, userId, algorithms }: Enrolment,
  existing: readonly PasskeySummary[],
  signal: AbortSignal,
): Promise<Registration> {
  const { id, rawId, type, response } = await prompting(signal, () =>
    startRegistration({
      optionsJSON: {
        challenge,
        // These names show in the system's list of passkeys, which a wipe cannot reach.
        rp: { id: location.hostname, name: t.appName },
        user: { id: userId, name: t.appName, displayName: t.appName },
        pubKeyCredParams: algorithms.map((alg) => ({ alg, type: 'public-key' })),
        // One that is not discoverable is not listed on a security key, and answers no other port on this name.
        authenticatorSelection: { userVerification: 'required', residentKey: 'discouraged' },
        excludeCredentials: descriptorsOf(existing),
        attestation: 'none',
      },
    }),
  );
  const { clientDataJSON, attestationObject, transports = [] } = response;
  return {
    id,
    rawId,
    type,
    clientExtensionResults: {},
    response: { clientDataJSON, attestationObject, transports },
  };
}

export async function sign(
  statement: Statement,
  passkeys: readonly PasskeySummary[],
  signal: AbortSignal,
): Promise<Assertion> {
  const { id, rawId, type, response } = await prompting(signal, () =>
    startAuthentication({
      optionsJSON: {
        challenge: bufferToBase64URLString(hashOf(statement).buffer),
        rpId: location.hostname,
        userVerification: 'required',
        allowCredentials: descriptorsOf(passkeys),
      },
    }),
  );
  const { clientDataJSON, authenticatorData, signature } = response;
  return {
    id,
    rawId,
    type,
    clientExtensionResults: {},
    response: { clientDataJSON, authenticatorData, signature },
  };
}

export function systemName(): keyof typeof t.passkeys.whatWorks {
  const systems = [
    ['android', /Android/],
    ['apple', /Mac|iPhone|iPad/],
    ['windows', /Windows/],
  ] as const;
  return systems.find(([, pattern]) => pattern.test(navigator.userAgent))?.[0] ?? 'linux';
}
