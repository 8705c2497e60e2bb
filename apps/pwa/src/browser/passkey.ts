import { bytesToHex, hexToBytes } from '@noble/ciphers/utils.js';
import { publicKeyOf } from '@sayso/crypto/envelope';
import { keyFromPrf } from '@sayso/crypto/passkey-key';
import { hashOf } from '@sayso/policy/challenge';
import type {
  Approval,
  CallInput,
  Enrolment,
  GateSettings,
  PasskeySummary,
  Statement,
} from '@sayso/protocol';
import { needsPrf } from '@sayso/protocol/needs-key';
import {
  bufferToBase64URLString,
  startAuthentication,
  startRegistration,
  WebAuthnAbortService,
  type AuthenticationExtensionsClientInputs,
  type AuthenticationExtensionsClientOutputs,
} from '@simplewebauthn/browser';
import { Explained, t } from '../locales/text.ts';

type Descriptors = NonNullable<Parameters<typeof startAuthentication>[0]['optionsJSON']['allowCredentials']>;

function descriptorsOf(passkeys: readonly PasskeySummary[]): Descriptors {
  return passkeys.map(({ id, transports }) => ({ id, type: 'public-key', transports: [...transports] }));
}

/** The library passes this through as it is, so the salt must be bytes. */
function askingPrf(salt: string): AuthenticationExtensionsClientInputs {
  return { prf: { eval: { first: hexToBytes(salt) } } };
}

function prfOutputIn({ prf }: AuthenticationExtensionsClientOutputs): Uint8Array | undefined {
  const output = prf?.results?.first;
  if (!output) return undefined;
  return ArrayBuffer.isView(output)
    ? new Uint8Array(output.buffer, output.byteOffset, output.byteLength)
    : new Uint8Array(output);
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
  { challenge, userId, algorithms, prfSalt }: Enrolment,
  existing: readonly PasskeySummary[],
  signal: AbortSignal,
): Promise<Omit<CallInput<'passkeys.finish'>, 'name'>> {
  const { id, rawId, type, response, clientExtensionResults } = await prompting(signal, () =>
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
        extensions: askingPrf(prfSalt),
      },
    }),
  );
  const { clientDataJSON, attestationObject, transports = [] } = response;
  const registration = {
    id,
    rawId,
    type,
    clientExtensionResults: {},
    response: { clientDataJSON, attestationObject, transports },
  };
  const output = prfOutputIn(clientExtensionResults);
  // At enrolment the host is given only the public half.
  const key = output && keyFromPrf(output, hexToBytes(prfSalt));
  const prfPublicKey = key && bytesToHex(publicKeyOf(key));
  key?.dispose();
  return { registration, prfPublicKey };
}

export async function sign(
  statement: Statement,
  { passkeys, prfSalt }: GateSettings,
  signal: AbortSignal,
): Promise<Approval> {
  const { id, rawId, type, response, clientExtensionResults } = await prompting(signal, () =>
    startAuthentication({
      optionsJSON: {
        challenge: bufferToBase64URLString(hashOf(statement).buffer),
        rpId: location.hostname,
        userVerification: 'required',
        allowCredentials: descriptorsOf(passkeys),
        extensions: needsPrf(statement.action) ? askingPrf(prfSalt) : undefined,
      },
    }),
  );
  const { clientDataJSON, authenticatorData, signature } = response;
  const assertion = {
    id,
    rawId,
    type,
    clientExtensionResults: {},
    response: { clientDataJSON, authenticatorData, signature },
  };
  const output = prfOutputIn(clientExtensionResults);
  const prf = output && bytesToHex(output);
  output?.fill(0);
  return { assertion, prf };
}

export function systemName(): keyof typeof t.passkeys.whatWorks {
  const systems = [
    ['android', /Android/],
    ['apple', /Mac|iPhone|iPad/],
    ['windows', /Windows/],
  ] as const;
  return systems.find(([, pattern]) => pattern.test(navigator.userAgent))?.[0] ?? 'linux';
}
