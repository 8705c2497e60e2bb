import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { readJson, jsonChange, randomHex, Serial, type Change, type Store } from '@sayso/crypto';
import { publicKeyOf } from '@sayso/crypto/envelope';
import { keyFromPrf } from '@sayso/crypto/passkey-key';
import {
  MAX_PASSKEYS,
  needsPrf,
  SaysoError,
  type Approval,
  type PasskeySummary,
  type Receipt,
  type Statement,
} from '@sayso/protocol';
import { hashOf } from './challenge.ts';
import type { Clock } from './clock.ts';
import type { Opener } from './grant.ts';
import { refuseCeremony, verifyAssertion, type Credential, type Site } from './webauthn.ts';

export const PASSKEYS_KEY = 'passkeys';
const ANNOUNCED_MS = 7 * 86_400_000;
/** Secrets for outside services. They go when the last passkey does. */
export const CREDENTIALS_PREFIX = 'credential/';

export interface Passkey extends Credential, PasskeySummary {
  readonly rpId: string;
  /** The X25519 public key that its PRF output stands for, once that is known. */
  readonly prfPublicKey?: string;
}

export interface PasskeyState {
  readonly passkeys: readonly Passkey[];
  readonly prfSalt: string;
  /** When, and by which session, the last passkey was removed. */
  readonly cleared?: { readonly at: number; readonly session: string };
}

/** Commits changes, usually together with an audit entry. */
export type Commit = (changes: readonly Change[]) => Promise<void>;

/** The enrolled public keys. Every use and change takes its turn, so a removed key can never sign or come back. */
export class Passkeys {
  readonly #turns = new Serial();

  private constructor(
    private readonly store: Store,
    private readonly site: Site,
    private readonly clock: Clock,
    private state: PasskeyState,
  ) {}

  static async load(store: Store, site: Site, clock: Clock): Promise<Passkeys> {
    const state = await readJson<PasskeyState>(store, PASSKEYS_KEY);
    return new Passkeys(store, site, clock, { passkeys: [], prfSalt: randomHex(32), ...state });
  }

  get all(): readonly Passkey[] {
    return this.state.passkeys;
  }

  /** The session that cleared them knows already. */
  clearedAt(session: string): number | undefined {
    const { cleared } = this.state;
    return cleared?.session === session ? undefined : cleared?.at;
  }

  get prfSalt(): string {
    return this.state.prfSalt;
  }

  /** For work that must not overlap a change of passkeys. */
  inTurn<T>(job: () => Promise<T>): Promise<T> {
    return this.#turns.run(job);
  }

  /** Checks the assertion, then lets `accept` commit the new counter. The caller disposes of the opener. */
  verify(
    statement: Statement,
    { assertion, prf }: Approval,
    accept: (receipt: Receipt, changes: readonly Change[]) => Promise<void>,
  ): Promise<Opener> {
    return this.#turns.run(async () => {
      const passkey =
        this.all.find(({ id, rpId }) => id === assertion.id && rpId === this.site.rpId) ?? refuseCeremony();
      const seen = await verifyAssertion(assertion, hashOf(statement), this.site, passkey);
      const key =
        prf && needsPrf(statement.action) ? keyFromPrf(hexToBytes(prf), hexToBytes(this.prfSalt)) : undefined;
      // Some security keys give no output until their first assertion. It is unsigned, so it never replaces one.
      const prfPublicKey = passkey.prfPublicKey ?? (key && bytesToHex(publicKeyOf(key)));
      const used = { ...passkey, ...seen, prfPublicKey, lastUsedAt: this.clock.now() };
      const receipt = { statement: { ...statement }, assertion, publicKey: passkey.publicKey, ...this.site };
      const passkeys = this.all.map((each) => (each === passkey ? used : each));
      try {
        await this.#save({ ...this.state, passkeys }, (changes) => accept(receipt, changes));
        return { fingerprint: passkey.fingerprint, key };
      } catch (error) {
        key?.dispose();
        throw error;
      }
    });
  }

  /** `as` says what vouched for it: the passphrase can add only a first passkey, and a passkey only another. */
  add(passkey: Passkey, as: 'first' | 'another', commit: Commit): Promise<void> {
    return this.#turns.run(() => {
      if ((as === 'first') !== (this.all.length === 0))
        throw new SaysoError('forbidden', 'The passkeys changed meanwhile.');
      this.refuseIfUnwelcome(passkey);
      return this.#save({ ...this.state, passkeys: [...this.all, passkey] }, commit);
    });
  }

  refuseIfUnwelcome({ id, fingerprint }: Passkey): void {
    if (this.all.length >= MAX_PASSKEYS)
      throw new SaysoError('too_large', `There can be ${MAX_PASSKEYS} passkeys at most.`);
    if (this.all.some((other) => other.id === id || other.fingerprint === fingerprint)) {
      throw new SaysoError('already_exists', 'That passkey is already added.');
    }
  }

  /** Keeps those that `choose` returns. When none is left, every credential goes in the same commit. */
  keepOnly(
    choose: (all: readonly Passkey[]) => readonly Passkey[],
    session: string,
    commit: Commit,
  ): Promise<void> {
    return this.#turns.run(async () => {
      const passkeys = choose(this.all);
      if (passkeys.length > 0) return this.#save({ ...this.state, passkeys }, commit);
      const credentials = (await this.store.list({ prefix: CREDENTIALS_PREFIX })).map(({ key }) => ({ key }));
      return this.#save(
        { passkeys, prfSalt: randomHex(32), cleared: { at: this.clock.now(), session } },
        (changes) => commit([...changes, ...credentials]),
      );
    });
  }

  /** Whoever could clear them can also unlock again, so for the first week this does nothing. */
  acknowledgeClearing(session: string): Promise<void> {
    return this.#turns.run(async () => {
      if (this.clock.now() - (this.clearedAt(session) ?? Infinity) >= ANNOUNCED_MS)
        await this.#save({ ...this.state, cleared: undefined }, (changes) => this.store.commit(changes));
    });
  }

  async #save(state: PasskeyState, commit: Commit): Promise<void> {
    await commit([jsonChange(PASSKEYS_KEY, state)]);
    this.state = state;
  }
}
