import type { Unlocked } from '@sayso/protocol';
import { hasCode } from '@sayso/protocol/errors';
import type { Component } from 'svelte';
import { post } from '../host/post.ts';
import { explain } from '../locales/text.ts';
import type { Session } from './session.svelte.ts';
import { speech } from './speech.svelte.ts';

const RETRY_MS = 1500;
const STATUS_MS = 4000;

export type Screen =
  | { readonly name: 'starting' | 'stopped' | 'needs_link' | 'new' | 'ready' }
  | { readonly name: 'failed'; readonly problem: string }
  | {
      readonly name: 'unlocked';
      readonly session: Session;
      readonly Workspace: Component<{ session: Session }>;
    };

/** Loaded while the person types their passphrase, so that neither screen waits for the other. */
const loadUnlocked = (): Promise<typeof import('../unlocked.ts')> => import('../unlocked.ts');

/** Which screen is up, and the ways between locked and unlocked. */
export class AppState {
  screen = $state.raw<Screen>({ name: 'starting' });
  /** Shown on the unlock screen, when the reason for locking needs explaining. */
  lockNotice = $state('');
  #link: string | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #lastWords: Promise<void> | undefined;

  /** Takes the set-up token out of the address, then asks the host what to show. */
  async start(): Promise<void> {
    this.#link = /^#([0-9a-f]{64})$/.exec(location.hash)?.[1] ?? this.#link;
    history.replaceState(null, '', '/');
    await this.refresh();
  }

  async refresh(): Promise<void> {
    clearTimeout(this.#retry);
    const screen = await post('/vault/status', { link: this.#link }, AbortSignal.timeout(STATUS_MS)).then(
      ({ state }): Screen => ({ name: state }),
      (error: unknown): Screen =>
        hasCode(error, 'unreachable') ? { name: 'stopped' } : { name: 'failed', problem: explain(error) },
    );
    if (this.screen.name === 'unlocked') return;
    this.screen = screen;
    if (screen.name === 'new' || screen.name === 'ready') this.#warmUp();
    else this.#retry = setTimeout(() => void this.refresh(), RETRY_MS);
  }

  create(passphrase: string): Promise<void> {
    return this.#enter(() => post('/vault/create', { passphrase, link: this.#link ?? '' }));
  }

  unlock(passphrase: string): Promise<void> {
    return this.#enter(() => post('/vault/unlock', { passphrase }));
  }

  #warmUp(): void {
    loadUnlocked()
      .then(({ prepareSlots }) => prepareSlots())
      .catch(() => undefined);
    void speech.load().catch(() => undefined);
  }

  async #enter(request: () => Promise<Unlocked>): Promise<void> {
    // Words still being recognised from before the lock are sealed first, so that this unlock finds them.
    const [{ Session, Workspace }] = await Promise.all([loadUnlocked(), this.#lastWords]);
    const unlocked = await request();
    try {
      const session = await Session.start(unlocked, (lastWords, notice) => {
        this.#lastWords = lastWords;
        this.lockNotice = notice;
        this.screen = { name: 'ready' };
        void this.refresh();
      });
      this.lockNotice = '';
      this.screen = { name: 'unlocked', session, Workspace };
    } catch (error) {
      // The vault may have been created although the session failed.
      void this.refresh();
      throw error;
    }
  }
}
