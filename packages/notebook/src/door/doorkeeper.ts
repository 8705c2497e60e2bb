import {
  chosenPassphrase,
  consuming,
  createVault,
  derivePassphraseKey,
  markOfVault,
  PassphraseAttempts,
  regionOpenedBy,
  restoreSnapshot,
  Serial,
  typedPassphrase,
  Vault,
  wrongPassphrase,
  type Home,
  type Secret,
} from '@sayso/crypto';
import { failureOf, SaysoError, type Status, type Unlocked } from '@sayso/protocol';

import { OpenVault, type Annex, type AnnexParts } from './open-vault.ts';
import { digestOf, newToken } from './session.ts';

/** Moves a home between having no vault, locked and unlocked. */
export class Doorkeeper<A extends Annex = Annex> {
  readonly #attempts = new PassphraseAttempts(() => performance.now());
  readonly #changes = new Serial();
  #open: OpenVault<A> | undefined;
  #linkDigest: string | undefined;
  /** Counts locks, so that one which arrives during an unlock wins. */
  #locks = 0;

  constructor(
    private readonly home: Home,
    private readonly openAnnex: (parts: AnnexParts) => Promise<A>,
  ) {}

  get open(): OpenVault<A> | undefined {
    return this.#open;
  }

  /** The one-time token that lets a browser create the vault. It replaces any earlier one. */
  async issueLink(): Promise<string | undefined> {
    // Damage is for the page to explain.
    if (await markOfVault(this.home).catch(() => true)) return undefined;
    const { token, digest } = newToken();
    this.#linkDigest = digest;
    return token;
  }

  isLink(token: string | undefined): boolean {
    return token !== undefined && digestOf(token) === this.#linkDigest;
  }

  requireLink(token: string): void {
    if (!this.isLink(token))
      throw new SaysoError('bad_link', 'This link is no longer valid. Run "sayso start" for a fresh one.');
  }

  revokeLink(): void {
    this.#linkDigest = undefined;
  }

  /** Throws unless the token is that of a live session, which has the notes. */
  unlockedBy(token: string): OpenVault<A> {
    if (this.#open?.sessionOf(token)?.isGateOnly !== false) throw new SaysoError('locked');
    return this.#open;
  }

  async status(link: string | undefined): Promise<Pick<Status, 'state' | 'vault'>> {
    const vault = await markOfVault(this.home);
    if (vault) return { state: 'ready', vault };
    return { state: this.isLink(link) ? 'new' : 'needs_link' };
  }

  async restore(file: AsyncIterable<Uint8Array>, passphrase: string): Promise<void> {
    const { openWithAge } = await import('@sayso/crypto/age');
    await this.#attempts.attempt(() => restoreSnapshot(this.home.storage, openWithAge(file, passphrase)));
    this.revokeLink();
  }

  async create(passphrase: string, link: string): Promise<Unlocked> {
    this.requireLink(link);
    return this.#enter(async () => {
      const key = await consuming(chosenPassphrase(passphrase), (chosen) => createVault(this.home, chosen));
      this.revokeLink();
      return key;
    });
  }

  unlock(passphrase: string): Promise<Unlocked> {
    return this.#enter(() =>
      consuming(typedPassphrase(passphrase), (typed) => derivePassphraseKey(this.home, typed)),
    );
  }

  /** Sessions end before this returns; the promise is for the keys being zeroed. */
  lock(): Promise<void> {
    this.#locks++;
    return this.#close();
  }

  lockNotes(): Promise<void> {
    this.#locks++;
    this.#open?.lockNotes();
    return this.#changes.run(() => Promise.resolve());
  }

  #close(): Promise<void> {
    const closing = this.#open?.close().catch(failureOf);
    this.#open = undefined;
    return this.#changes.run(async () => {
      await closing;
    });
  }

  #enter(derive: () => Promise<Secret>): Promise<Unlocked> {
    return this.#attempts.attempt(async () => {
      const locks = this.#locks;
      const open = await consuming(await derive(), (key) => this.#openWith(key));
      if (locks === this.#locks) return open.admit();
      await this.#close();
      throw new SaysoError('locked', 'Sayso was locked just then. Try again.');
    });
  }

  async #openWith(key: Secret): Promise<OpenVault<A>> {
    const current = this.#open;
    if (current) {
      const region = await regionOpenedBy(this.home, key);
      if (region === undefined) throw wrongPassphrase();
      if (region === current.vault.region && current === this.#open) return current;
      void this.#close();
    }
    return this.#changes.run(async () => {
      const open: OpenVault<A> = await OpenVault.around(
        await Vault.open(this.home, key),
        this.#attempts,
        this.openAnnex,
        () => {
          if (this.#open === open) void this.#close();
        },
      );
      return (this.#open = open);
    });
  }
}
