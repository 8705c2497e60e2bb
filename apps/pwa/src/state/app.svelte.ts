import type { Route, RouteBody, RouteResults, Status, Unlocked } from '@sayso/protocol';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import { DEFAULT_OUTWARD } from '@sayso/protocol/outward';
import { flushSync, type Component } from 'svelte';
import { onHideKeys } from '../browser/hide-keys.ts';
import { eraseForGood, isErased } from '../browser/keeping.ts';
import { post, postBackup } from '../host/post.ts';
import { Watch } from '../host/watch.ts';
import { explain, Explained, t } from '../locales/text.ts';
import { coalesced } from './coalesce.ts';
import { face } from './face.svelte.ts';
import type { Reach, Session } from './session.svelte.ts';
import { speech } from './speech.svelte.ts';
import { Standing } from './standing.ts';
import { kept } from './kept-gate.svelte.ts';
import { errorFrom } from '@sayso/protocol/failure';

const RETRY_MS = 1000;
const STATUS_MS = 4000;
const FORGET_MS = 500;

/** Opening takes at least this long, so that a full vault and a nearly empty one take the same. */
const OPENING_MS = 60;

export type Screen =
  | { readonly name: 'starting' | 'stopped' | Exclude<Status['state'], 'failed'> }
  | { readonly name: 'failed'; readonly problem: string }
  | {
      readonly name: 'unlocked';
      readonly session: Session;
      readonly Workspace: Component<{ session: Session }>;
    };

/** Loaded while the person types their passphrase, so that neither screen waits for the other. */
const loadUnlocked = (): Promise<typeof import('../unlocked.ts')> => import('../unlocked.ts');

function screenOf({ state, problem }: Status): Screen {
  return state === 'failed'
    ? { name: state, problem: explain(problem && errorFrom(problem)) }
    : { name: state };
}

/** Which screen is up, and the ways between hidden, locked and unlocked. */
class AppState {
  screen = $state.raw<Screen>({ name: 'starting' });
  /** Shown on the unlock screen, when the reason for locking needs explaining. */
  lockNotice = $state('');
  /** Counts only under a disguise that has a cover of its own. */
  isCovered = $state(true);
  /** Whatever was on screen before the last hide, such as half a passphrase, goes when this rises. */
  hides = $state(0);
  /** Just hidden, so no field takes the focus and no keyboard rises. */
  isLyingLow = $state(false);
  wipeProblem = $state('');

  readonly #standing = new Standing();
  readonly #watch = new Watch((event) =>
    event === 'hide' ? this.#cover('window', true) : void this.refresh(),
  );
  /** Windows also hear each other directly, since the host may be hung or gone. */
  readonly #otherWindows = new BroadcastChannel('windows');
  #link = '';
  #retry: ReturnType<typeof setTimeout> | undefined;
  #lastWords: Promise<void> | undefined;
  #isWiping = false;

  readonly refresh = coalesced(async () => {
    clearTimeout(this.#retry);
    await this.#askHost().catch(async (error: unknown) => {
      if (!face.isKnown) await face.wear(DEFAULT_OUTWARD, false);
      this.#show(
        hasCode(error, 'unreachable') ? { name: 'stopped' } : { name: 'failed', problem: explain(error) },
      );
    });
    // `sayso init` and a mended file tell nobody.
    const isSettled = this.#watch.isOpen && ['ready', 'unlocked'].includes(this.screen.name);
    if (!isSettled) this.#retry = setTimeout(() => void this.refresh(), RETRY_MS);
  });

  async start(): Promise<void> {
    onHideKeys(
      () => face.outward.hideShortcut,
      () => this.hide(),
    );
    this.#otherWindows.onmessage = ({ data }) =>
      data === 'wiped' ? void this.#startAfresh(false) : this.#cover('window', true, data === 'lock');
    addEventListener('pagehide', () => kept.end());
    addEventListener('hashchange', () => void this.#takeLink());
    await this.#standing.recall();
    await this.#takeLink();
  }

  create(passphrase: string): Promise<void> {
    return this.#enter(() => post('/vault/create', { passphrase, link: this.#link }));
  }

  unlock(passphrase: string): Promise<void> {
    return this.#enter(() => post('/vault/unlock', { passphrase }));
  }

  async restore(file: File, passphrase: string, onProgress: (fraction: number) => void): Promise<void> {
    await postBackup(file, passphrase, this.#link, onProgress);
    this.lockNotice = t.restore.done;
    await this.refresh();
  }

  /** With this window's session, or else the set-up link. The change is on screen when this resolves. */
  async change<R extends Route>(route: R, body: RouteBody<R>): Promise<RouteResults[R]> {
    const token = this.screen.name === 'unlocked' ? this.screen.session.token : this.#link;
    const result = await post(route, body, { token });
    await this.refresh();
    return result;
  }

  lock(): void {
    this.#cover('notes', false, true);
  }

  hide(): void {
    this.wipeProblem = '';
    this.#cover('everything', true);
  }

  /** A wipe that failed must never look like one that worked, so this window waits for the answer. */
  async wipe(request: () => Promise<unknown>): Promise<void> {
    this.#isWiping = true;
    try {
      await request();
    } catch (error) {
      if (hasCode(error, 'changed')) throw new Explained(t.travel.outOfDate);
      if (!isErased())
        this.wipeProblem = hasCode(error, 'not_wiped')
          ? `${t.panic.partly} ${error.message}`
          : t.panic.failed;
    } finally {
      this.#isWiping = false;
      await this.refresh();
    }
  }

  panic(): Promise<void> {
    const wiped = this.wipe(() => post('/safety/panic', {}, { signal: AbortSignal.timeout(STATUS_MS) }));
    this.hide();
    return wiped;
  }

  /** Takes the set-up token out of the address. */
  async #takeLink(): Promise<void> {
    const link = /^#([0-9a-f]{64})$/.exec(location.hash)?.[1];
    if (link) [this.#link, this.isCovered] = [link, false];
    history.replaceState(null, '', location.pathname);
    await this.refresh();
  }

  async #askHost(): Promise<void> {
    const answer = await post(
      '/vault/status',
      { link: this.#link || undefined },
      { signal: AbortSignal.timeout(STATUS_MS) },
    );
    if ('cry' in answer) {
      if (this.#standing.isAboutUs(answer) && answer.cry === 'wiped') return this.#startAfresh(true);
      if (this.#standing.isAboutUs(answer)) this.#cover('window', true);
      throw new SaysoError('unreachable');
    }
    if (this.#standing.hasGone(answer)) return this.#startAfresh(!answer.isEphemeral, answer.isEphemeral);
    await this.#standing.follow(answer);
    this.#watch.open();
    this.#show(screenOf(answer));
    if (this.screen.name !== 'new' && this.screen.name !== 'ready') return;
    loadUnlocked()
      .then(({ prepareSlots }) => prepareSlots())
      .catch(() => undefined);
    if (speech.state !== 'ready') void speech.load().catch(() => undefined);
  }

  #show(screen: Screen): void {
    if (this.screen.name !== 'unlocked' && JSON.stringify(screen) !== JSON.stringify(this.screen))
      this.screen = screen;
  }

  #cover(reach: Reach, isLyingLow: boolean, keepsGate = false): void {
    if (!keepsGate) kept.end();
    this.isCovered = true;
    this.isLyingLow = isLyingLow;
    this.hides++;
    if (this.screen.name === 'unlocked') this.screen.session.end(reach);
    else if (reach !== 'window') post('/vault/lock', { keepsGate }).catch(() => undefined);
    if (reach !== 'window') this.#otherWindows.postMessage(keepsGate ? 'lock' : 'hide');
    flushSync();
  }

  /** The vault has gone. Loading the page again is the one sure way to clear its memory. */
  async #startAfresh(tellsOthers: boolean, isEphemeral = false): Promise<void> {
    if (!isErased()) {
      const erased = isEphemeral ? undefined : eraseForGood();
      if (tellsOthers) this.#otherWindows.postMessage('wiped');
      this.#cover('window', true);
      await erased;
      if (!isEphemeral)
        await post('/safety/forget', {}, { signal: AbortSignal.timeout(FORGET_MS) }).catch(() => undefined);
    }
    if (this.#isWiping || this.wipeProblem !== '') return;
    history.replaceState(null, '', location.pathname + (this.#link && `#${this.#link}`));
    location.reload();
  }

  async #enter(request: () => Promise<Unlocked>): Promise<void> {
    const { hides } = this;
    // Words still being recognised from before the lock are sealed first, so that this unlock finds them.
    const [{ Session, Workspace }] = await Promise.all([loadUnlocked(), this.#lastWords]);
    const unlocked = await request();
    const steady = new Promise((resolve) => setTimeout(resolve, OPENING_MS));
    try {
      const session = await Session.start(unlocked, (lastWords, notice) => {
        this.#lastWords = lastWords;
        this.lockNotice = notice;
        this.isCovered = true;
        this.screen = { name: 'ready' };
        void this.refresh();
      });
      await steady;
      // A hide during the unlock wins.

      if (hides !== this.hides || session.signal.aborted) {
        session.end('everything');
        return;
      }
      this.lockNotice = this.wipeProblem = this.#link = '';
      this.isLyingLow = false;
      this.screen = { name: 'unlocked', session, Workspace };
    } finally {
      // The vault may have been created, whatever became of the session.
      if (this.screen.name !== 'unlocked') void this.refresh();
    }
  }
}

export const app = new AppState();
