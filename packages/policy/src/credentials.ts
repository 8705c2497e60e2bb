import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { readJson, decodeJson, jsonChange, listJson, Secret, type Change, type Store } from '@sayso/crypto';
import { openEnvelope, publicKeyOf, sealEnvelope } from '@sayso/crypto/envelope';
import {
  SaysoError,
  type Deed,
  type Destination,
  type Model,
  type OutboundDeed,
  type QwenProvider,
  type StoredProvider,
} from '@sayso/protocol';
import { openerOf, redeem, type Grant, type Opener } from './grant.ts';
import { CREDENTIALS_PREFIX, type Passkeys } from './passkeys.ts';
import { refusal } from './refusals.ts';
import type { KeyMarks } from './key-marks.ts';

export const OUTBOUND_KINDS = ['qwen_turn', 'qwen_test'] as const;

/** The secret lies apart from what is known about it, so that showing a provider never reads its key. */
const ABOUT = `${CREDENTIALS_PREFIX}about/`;
const SECRET = `${CREDENTIALS_PREFIX}secret/`;
const BOX_BYTES = 512;

type Settings = QwenProvider | Model;
type Stored = StoredProvider<Settings>;
type DeedOf<Kind> = Extract<Deed, { kind: Kind }>;

/** One envelope for each passkey, by fingerprint. */
type Boxes = Record<string, string>;

/** Lets a person tell keys apart. An API key is random, so this gives nothing of it away. */
export function keyFingerprintOf(secret: Secret): string {
  // SECURITY: only a hash leaves the callback.
  return secret.expose((bytes) => bytesToHex(sha256(bytes)).slice(0, 16));
}

/** The secrets of outside services. None is ever returned without a Grant that names where it is going. */
export class Credentials {
  constructor(
    private readonly store: Store,
    private readonly passkeys: Passkeys,
    private readonly marks: KeyMarks,
  ) {}

  async about<Name extends Destination['provider']>(
    name: Name,
  ): Promise<StoredProvider<Extract<Settings, { provider: Name }>> | undefined> {
    return readJson<StoredProvider<never>>(this.store, ABOUT + name);
  }

  /** With no secret, it is a server that needs none. */
  put(grant: Grant<DeedOf<'add_provider' | 'add_model'>>, secret: Secret | undefined): Promise<void> {
    const { action } = redeem(grant, ['add_provider', 'add_model']);
    const settings = Object.fromEntries(
      Object.entries(action).filter(([name]) => name !== 'kind' && name !== 'asker'),
    ) as unknown as Settings;
    const { provider, keyFingerprint } = settings;
    return this.passkeys.inTurn(async () => {
      if (this.passkeys.all.length === 0 || (secret ? keyFingerprintOf(secret) : '') !== keyFingerprint)
        throw refusal('revoked');
      if (!secret)
        return this.store.commit([
          jsonChange(ABOUT + provider, { settings }),
          { key: SECRET + provider },
          this.marks.dropping(provider),
        ]);
      this.#refuseIfUnopenable(openerOf(grant));
      await this.#seal(settings, secret, await this.marks.keeping(provider, secret));
    });
  }

  remove(grant: Grant<DeedOf<'remove_provider' | 'remove_model'>>): Promise<void> {
    const { provider } = redeem(grant, ['remove_provider', 'remove_model']).action;
    return this.passkeys.inTurn(() =>
      this.store.commit([
        { key: ABOUT + provider },
        { key: SECRET + provider },
        this.marks.dropping(provider),
      ]),
    );
  }

  /** The caller disposes of the secret as soon as it has been sent. */
  resolve(grant: Grant<OutboundDeed | DeedOf<'chat_open'>>): Promise<Secret> {
    const { action } = redeem(grant, [...OUTBOUND_KINDS, 'chat_open'], 'credential');
    const opener = openerOf(grant);
    return this.passkeys
      .inTurn(async () => {
        const about = await this.about(action.provider);
        // Scheme, host and port.
        const isBound = about && new URL(about.settings.url).origin === new URL(action.url).origin;
        if (!isBound || about.settings.keyFingerprint !== action.keyFingerprint) {
          throw new SaysoError('changed', 'The provider changed after this was shown. Nothing was sent.');
        }
        if (action.keyFingerprint === '') return Secret.take(new Uint8Array());
        const secret = await this.#open(about, opener);
        if (!secret)
          throw new SaysoError('key_closed', 'That passkey cannot open this key. Nothing was sent.');
        // A passkey's public half may have been learned since. The next use tries again if this fails.
        if (this.#isBehind(about)) await this.#seal(about.settings, secret).catch(() => undefined);
        return secret;
      })
      .finally(() => opener?.key?.dispose());
  }

  /** After a passkey is added or removed: seals each key to the passkeys as they now are, as far as it can. */
  follow(grant: Grant): Promise<void> {
    return this.passkeys.inTurn(async () => {
      const all = await listJson<Stored>(this.store, { prefix: ABOUT });
      for (const about of all.filter((each) => this.#isBehind(each))) {
        const secret = await this.#open(about, openerOf(grant));
        // With no PRF passkey left, the key stays closed rather than fall back to the vault alone.
        const canSeal = secret && this.#recipients().length > 0;
        await (canSeal ? this.#seal(about.settings, secret) : this.#dropStrangers(about)).finally(() =>
          secret?.dispose(),
        );
      }
    });
  }

  /** Some browsers drop a passkey's PRF output, or give another. Sealing to it would then succeed and be useless. */
  #refuseIfUnopenable(signer: Opener | undefined): void {
    const known = this.passkeys.all.find(
      ({ fingerprint }) => fingerprint === signer?.fingerprint,
    )?.prfPublicKey;
    if (known === undefined || (signer?.key && bytesToHex(publicKeyOf(signer.key)) === known)) return;
    throw new SaysoError(
      'prf_changed',
      'That passkey no longer gives the secret that it was added with. Nothing was changed. Use another passkey or browser, or remove it and add it again.',
    );
  }

  #recipients(): { fingerprint: string; publicKey: Uint8Array }[] {
    return this.passkeys.all.flatMap(({ fingerprint, prfPublicKey }) =>
      prfPublicKey ? [{ fingerprint, publicKey: hexToBytes(prfPublicKey) }] : [],
    );
  }

  #isBehind({ settings, sealedTo = [] }: Stored): boolean {
    return (
      settings.keyFingerprint !== '' &&
      sealedTo.join() !==
        this.#recipients()
          .map(({ fingerprint }) => fingerprint)
          .join()
    );
  }

  async #open({ settings, sealedTo }: Stored, opener: Opener | undefined): Promise<Secret | undefined> {
    const stored = await this.store.get(SECRET + settings.provider);
    if (!sealedTo) return stored && Secret.take(stored);
    const box = opener && (decodeJson(stored) as Boxes | undefined)?.[opener.fingerprint];
    const opened = opener?.key && box ? openEnvelope(opener.key, hexToBytes(box)) : undefined;
    return opened && Secret.take(opened);
  }

  #seal(settings: Settings, secret: Secret, alongside: readonly Change[] = []): Promise<void> {
    const recipients = this.#recipients();
    if (recipients.length === 0) {
      // SECURITY: with no PRF passkey, the store's own encryption is all that there is.
      const value = secret.expose((bytes) => bytes.slice());
      return this.store
        .commit([
          jsonChange(ABOUT + settings.provider, { settings }),
          { key: SECRET + settings.provider, value },
          ...alongside,
        ])
        .finally(() => value.fill(0));
    }
    // SECURITY: only envelopes leave the callback.
    const boxes = secret.expose((bytes) =>
      recipients.map(
        ({ fingerprint, publicKey }) =>
          [fingerprint, bytesToHex(sealEnvelope(publicKey, bytes, BOX_BYTES))] as const,
      ),
    );
    return this.store.commit([...boxed(settings, boxes), ...alongside]);
  }

  async #dropStrangers({ settings }: Stored): Promise<void> {
    const boxes = Object.entries(
      (decodeJson(await this.store.get(SECRET + settings.provider)) ?? {}) as Boxes,
    );
    const enrolled = this.passkeys.all.map(({ fingerprint }) => fingerprint);
    await this.store.commit(
      boxed(
        settings,
        boxes.filter(([fingerprint]) => enrolled.includes(fingerprint)),
      ),
    );
  }
}

function boxed(
  settings: Settings,
  boxes: readonly (readonly [fingerprint: string, box: string])[],
): Change[] {
  return [
    jsonChange(ABOUT + settings.provider, { settings, sealedTo: boxes.map(([fingerprint]) => fingerprint) }),
    jsonChange(SECRET + settings.provider, Object.fromEntries(boxes)),
  ];
}
