import {
  chosenPassphrase,
  consuming,
  createVault,
  derivePassphraseKey,
  hasVault,
  PassphraseAttempts,
  regionOpenedBy,
  Serial,
  typedPassphrase,
  Vault,
  wrongPassphrase,
  type Home,
  type Secret,
} from '@sayso/crypto';
import { SaysoError, type RouteResults, type Unlocked } from '@sayso/protocol';
import { failureOf } from '../failure.ts';
import { OpenVault, type GateSetting } from './open-vault.ts';
import { digestOf, newToken } from './session.ts';

/** Moves the host between having no vault, locked and unlocked. */
export class Doorkeeper {
  readonly #attempts = new PassphraseAttempts(() => performance.now());
  readonly #changes = new Serial();
  #open: OpenVault | undefined;
  #linkDigest: string | undefined;
  /** Counts locks, so that one which arrives during an unlock wins. */
  #locks = 0;

  constructor(
    private readonly home: Home,
    private readonly setting: GateSetting,
  ) {}

  get open(): OpenVault | undefined {
    return this.#open;
  }

  /** The one-time token that lets a browser create the vault. It replaces any earlier one. */
  async issueLink(): Promise<string | undefined> {
    // Damage is for the page to explain.
    if (await hasVault(this.home).catch(() => true)) return undefined;
    const { token, digest } = newToken();
    this.#linkDigest = digest;
    return token;
  }

  async status(link: string | undefined): Promise<RouteResults['/vault/status']> {
    if (await hasVault(this.home)) return { state: 'ready' };
    return { state: link !== undefined && digestOf(link) === this.#linkDigest ? 'new' : 'needs_link' };
  }

  async create(passphrase: string, link: string): Promise<Unlocked> {
    if (digestOf(link) !== this.#linkDigest) {
      throw new SaysoError('bad_link', 'This link is no longer valid. Run "sayso start" for a fresh one.');
    }
    return this.#enter(async () => {
      const key = await consuming(chosenPassphrase(passphrase), (chosen) => createVault(this.home, chosen));
      this.#linkDigest = undefined;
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

  async #openWith(key: Secret): Promise<OpenVault> {
    const current = this.#open;
    if (current) {
      const region = await regionOpenedBy(this.home, key);
      if (region === undefined) throw wrongPassphrase();
      if (region === current.vault.region && current === this.#open) return current;
      void this.#close();
    }
    return this.#changes.run(async () => {
      const open = await OpenVault.around(
        await Vault.open(this.home, key),
        this.#attempts,
        this.setting,
        () => {
          if (this.#open === open) void this.#close();
        },
      );
      return (this.#open = open);
    });
  }
}
