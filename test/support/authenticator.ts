import { createHash, createHmac, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { hashOf, statementOf } from '@sayso/policy/challenge';
import type { Assertion, PendingApproval, Registration } from '@sayso/protocol';
import { isoCBOR } from '@simplewebauthn/server/helpers';

export const PRESENT = 0x01;
export const VERIFIED = 0x04;
const HAS_CREDENTIAL = 0x40;

/** Whatever a forger might change. */
export interface Tweaks {
  origin?: string;
  rpId?: string;
  flags?: number;
  counter?: number;
  clientData?: object;
}

const sha256 = (data: string | Buffer): Buffer => createHash('sha256').update(data).digest();

/** A passkey in software. It plays the person's own where no browser is used, and the forger's everywhere. */
export class SoftwareKey {
  id = randomBytes(16).toString('base64url');
  counter = 0;
  /** Set it to give this key a PRF. */
  prfSecret: Buffer | undefined;
  readonly #keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });

  constructor(private readonly origin: string) {}

  register(challenge: string, tweaks: Tweaks = {}): Registration {
    const { x = '', y = '' } = this.#keys.publicKey.export({ format: 'jwk' });
    const point = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, 'base64url'));
    const publicKey = isoCBOR.encode(
      new Map<number, number | Uint8Array>([
        [1, 2],
        [3, -7],
        [-1, 1],
        [-2, point(x)],
        [-3, point(y)],
      ]),
    );
    const header = this.#authenticatorData({
      ...tweaks,
      flags: (tweaks.flags ?? PRESENT | VERIFIED) | HAS_CREDENTIAL,
    });
    const authData = Buffer.concat([
      header,
      Buffer.alloc(16),
      Buffer.of(0, 16),
      Buffer.from(this.id, 'base64url'),
      publicKey,
    ]);
    const attestation = new Map<string, string | Map<string, string> | Uint8Array>([
      ['fmt', 'none'],
      ['attStmt', new Map()],
      ['authData', new Uint8Array(authData)],
    ]);
    return this.#wrap({
      clientDataJSON: this.#clientData('webauthn.create', challenge, tweaks).toString('base64url'),
      attestationObject: Buffer.from(isoCBOR.encode(attestation)).toString('base64url'),
      transports: [],
    });
  }

  signChallenge(challenge: Uint8Array, tweaks: Tweaks = {}): Assertion {
    const authenticatorData = this.#authenticatorData(tweaks);
    const clientData = this.#clientData('webauthn.get', Buffer.from(challenge).toString('base64url'), tweaks);
    return this.#wrap({
      clientDataJSON: clientData.toString('base64url'),
      authenticatorData: authenticatorData.toString('base64url'),
      signature: sign(
        'sha256',
        Buffer.concat([authenticatorData, sha256(clientData)]),
        this.#keys.privateKey,
      ).toString('base64url'),
    });
  }

  sign(pending: PendingApproval, session: string, tweaks?: Tweaks): Assertion {
    return this.signChallenge(hashOf(statementOf(pending, session)), tweaks);
  }

  prf(salt: string): string | undefined {
    return this.prfSecret && createHmac('sha256', this.prfSecret).update(salt).digest('hex');
  }

  #authenticatorData({
    rpId = 'localhost',
    flags = PRESENT | VERIFIED,
    counter = ++this.counter,
  }: Tweaks): Buffer {
    const data = Buffer.concat([sha256(rpId), Buffer.of(flags), Buffer.alloc(4)]);
    data.writeUint32BE(counter, 33);
    return data;
  }

  #clientData(type: string, challenge: string, { origin = this.origin, clientData }: Tweaks): Buffer {
    return Buffer.from(JSON.stringify({ type, challenge, origin, crossOrigin: false, ...clientData }));
  }

  #wrap<R>(response: R): Omit<Assertion, 'response'> & { response: R } {
    return { id: this.id, rawId: this.id, type: 'public-key', clientExtensionResults: {}, response };
  }
}
