import { randomBytes, type Store } from '@sayso/crypto';
import { SaysoError, type Enrolment, type PasskeyFacts, type CallInput } from '@sayso/protocol';
import type { Credentials } from './credentials.ts';
import type { Gate, GateParts } from './gate.ts';
import { redeem } from './grant.ts';
import type { Commit, Passkey } from './passkeys.ts';
import { THE_APP } from './policy-book.ts';
import { refusal } from './refusals.ts';
import {
  ALGORITHMS,
  fingerprintOf,
  refuseCeremony,
  toBase64Url,
  verifyRegistration,
  type Site,
} from './webauthn.ts';
import type { Mandates } from './mandates.ts';

/** Long enough to set a new security key's PIN. */
const ENROLMENT_MS = 180_000;

/** An unlocked page. */
export interface Page {
  /** Its `session` in a statement. */
  readonly binding: string;
  /** Aborts when its session ends. */
  readonly signal: AbortSignal;
}

export function factsOf({ name, fingerprint, isSynced }: PasskeyFacts): PasskeyFacts {
  return { name, fingerprint, isSynced };
}

/** Who may change the passkeys. Any software can make a key that looks verified, so a session alone never may. */
export class Enrolments {
  readonly #begun = new WeakMap<
    Page,
    { challenge: Uint8Array<ArrayBuffer>; expiresAt: number; isFirst: boolean }
  >();
  readonly #commit: Commit = (changes) => this.store.commit(changes);

  constructor(
    private readonly gate: Gate,
    private readonly parts: GateParts,
    private readonly credentials: Credentials,
    private readonly mandates: Mandates,
    private readonly store: Store,
    private readonly site: Site,
  ) {}

  async begin(page: Page, passphrase: string | undefined): Promise<Enrolment> {
    const isFirst = this.parts.passkeys.all.length === 0;
    if (isFirst) {
      if (passphrase === undefined)
        throw new SaysoError('forbidden', 'The first passkey needs the passphrase.');
      await this.parts.confirmPassphrase(passphrase);
    }
    const challenge = randomBytes(32);
    this.#begun.set(page, { challenge, isFirst, expiresAt: this.parts.clock.now() + ENROLMENT_MS });
    // A fresh user id each time, so that a new passkey never replaces another on the same authenticator.
    return {
      challenge: toBase64Url(challenge),
      userId: toBase64Url(randomBytes(16)),
      algorithms: ALGORITHMS,
      prfSalt: this.parts.passkeys.prfSalt,
    };
  }

  async finish(
    page: Page,
    { name, registration, prfPublicKey }: CallInput<'passkeys.finish'>,
  ): Promise<void> {
    const { clock, passkeys, trail } = this.parts;
    const begun = this.#begun.get(page);
    this.#begun.delete(page);
    if (!begun || clock.now() >= begun.expiresAt) refuseCeremony();
    const credential = await verifyRegistration(registration, begun.challenge, this.site);
    const passkey: Passkey = {
      ...credential,
      name,
      prfPublicKey,
      fingerprint: fingerprintOf(credential.publicKey),
      rpId: this.site.rpId,
      transports: registration.response.transports,
      createdAt: clock.now(),
    };
    if (begun.isFirst) {
      const happening = { event: 'first_passkey', payload: { passkey: factsOf(passkey) } } as const;
      await passkeys.add(passkey, 'first', (changes) => trail.append(happening, changes));
      return;
    }
    passkeys.refuseIfUnwelcome(passkey);
    const describe = () => ({ kind: 'add_passkey', ...factsOf(passkey) }) as const;
    await this.gate.ask({ asker: THE_APP, signal: page.signal, describe }, async (grant) => {
      redeem(grant, 'add_passkey');
      await passkeys.add(passkey, 'another', this.#commit);
      await this.credentials.follow(grant);
      return {};
    });
  }

  async remove(page: Page, fingerprint: string): Promise<void> {
    const { passkeys } = this.parts;
    const passkey = passkeys.all.find((each) => each.fingerprint === fingerprint);
    if (!passkey) throw new SaysoError('not_found', 'That passkey has already been removed.');
    const describe = () =>
      ({ kind: 'remove_passkey', ...factsOf(passkey), isLast: passkeys.all.length === 1 }) as const;
    await this.gate.ask({ asker: THE_APP, signal: page.signal, describe }, async (grant) => {
      const { action, signal } = redeem(grant, 'remove_passkey');
      const others = (all: readonly Passkey[]): Passkey[] => {
        const left = all.filter((each) => each.fingerprint !== action.fingerprint);
        if (left.length === 0 && !action.isLast)
          throw new SaysoError('changed', 'This has become the last passkey.');
        return left;
      };
      await passkeys.keepOnly(others, page.binding, this.#commit);
      // Any lease or bot may have been signed by the key that is now distrusted.
      this.gate.endStanding(refusal('revoked'));
      await this.mandates.dropAll();
      if (passkeys.all.length === 0) this.gate.stopAll(refusal('revoked'), signal);
      await this.credentials.follow(grant);
      return {};
    });
  }

  async reset(page: Page, passphrase: string): Promise<void> {
    const { passkeys, trail } = this.parts;
    await this.parts.confirmPassphrase(passphrase);
    await passkeys.keepOnly(
      () => [],
      page.binding,
      (changes) => trail.append({ event: 'passkeys_reset' }, changes),
    );
    this.gate.stopAll(refusal('revoked'));
  }
}
