import { hexToBytes } from '@noble/ciphers/utils.js';
import { sealEnvelope } from '@sayso/crypto/envelope';
import { DraftKeeper, type Whereabouts } from '@sayso/notebook/draft-keeper';
import type { HostEvent, StoreHealth, Unlocked, VaultSettings } from '@sayso/protocol';
import { draftToBytes } from '@sayso/protocol/draft-bytes';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import { IdleClock } from '@sayso/protocol/idle';
import { onPersonActive } from '../browser/activity.ts';
import { recoverWaitingText, type Recovery } from '../browser/waiting-text.ts';
import { Connection } from '../host/connection.ts';
import { post } from '../host/post.ts';
import { Desk } from './desk.svelte.ts';
import { NoteList } from './note-list.svelte.ts';
import { Toast } from './toast.svelte.ts';

const TICK_MS = 1000;
/** How long a lock waits for the host to take the last keystrokes, before they are sealed here instead. */
const LAST_KEYS_MS = 150;
/** How long the next unlock waits for words that are still being recognised. */
const LAST_WORDS_MS = 5000;
/** Switching to the unlock screen mid-sentence would send the rest of it into the passphrase field. */
const PAUSE_IN_TYPING_MINUTES = 3 / 60;

type OnLocked = (lastWords: Promise<void>, notice: string) => void;

function atMost(milliseconds: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    void work.finally(resolve);
  });
}

/** An unlocked page. Everything private hangs from this object, and goes with it when the page locks. */
export class Session {
  settings: VaultSettings;
  isOffline = $state(false);
  health = $state.raw<StoreHealth>();
  whereabouts = $state.raw<Whereabouts>({ place: 'vault' });
  /** Shown on the unlock screen if the session ends now. */
  partingNotice = '';
  readonly toast = new Toast();
  readonly desk: Desk;
  readonly keeper: DraftKeeper;
  readonly #idle = new IdleClock();
  readonly #ended = new AbortController();
  readonly #tick: ReturnType<typeof setInterval>;
  #wasActive = false;

  private constructor(
    readonly connection: Connection,
    readonly list: NoteList,
    { idleMinutes, inboxKeys }: Unlocked,
    private readonly recovery: Recovery,
    private readonly onLocked: OnLocked,
  ) {
    this.settings = $state.raw({ idleMinutes, inboxKeys });
    this.keeper = this.#makeKeeper(recovery);
    this.desk = new Desk(connection, this.keeper, list, this.toast, recovery.stuck);
    connection.listener = {
      onEvent: (event) => {
        this.#onEvent(event);
      },
      onEnd: (why) => {
        if (why === 'locked') this.#end('window');
        else this.#goOffline();
      },
    };

    const { signal } = this.#ended;
    onPersonActive(() => {
      this.#touch();
    }, signal);
    // A page kept in the back-forward cache must not come back unlocked.
    addEventListener(
      'pagehide',
      () => {
        this.#end('window');
      },
      { signal },
    );
    document.addEventListener('visibilitychange', () => void this.keeper.settle(), { signal });
    this.#tick = setInterval(() => {
      this.#onTick();
    }, TICK_MS);
    void this.checkHealth();
  }

  static async start(unlocked: Unlocked, onLocked: OnLocked): Promise<Session> {
    const connection = await Connection.open(unlocked.token);
    let recovery: Recovery | undefined;
    try {
      recovery = await recoverWaitingText(connection, unlocked);
      const list = new NoteList(connection);
      await list.refresh();
      if (!connection.isOpen) throw new SaysoError('locked');
      return new Session(connection, list, unlocked, recovery, onLocked);
    } catch (error) {
      recovery?.lane?.release();
      connection.close();
      throw error;
    }
  }

  /** Why the vault is not taking the draft, if it is not. */
  get draftError(): unknown {
    return this.whereabouts.error;
  }

  get needsRoom(): boolean {
    return hasCode(this.draftError, 'needs_room');
  }

  /** Locks the host, and so every window. */
  lock(): void {
    this.#end('everything');
  }

  async checkHealth(): Promise<void> {
    this.health = await this.connection.call('vault.health', {}).catch(() => undefined);
    if (this.health?.lostBlocks) await this.list.refresh();
  }

  async acceptLoss(): Promise<void> {
    await this.connection.call('vault.acceptLoss', {});
    await Promise.all([this.checkHealth(), this.keeper.settle()]);
  }

  async makeRoom(): Promise<void> {
    await this.connection.call('vault.allowGrowth', {});
    await this.keeper.settle();
  }

  #makeKeeper({ lane, stuck }: Recovery): DraftKeeper {
    const noStorage = (): Promise<never> => Promise.reject(new SaysoError('disk_failed'));
    return new DraftKeeper(
      {
        send: (draft) => this.connection.call('drafts.keep', draft),
        stash: (draft) =>
          lane?.write(sealEnvelope(hexToBytes(this.settings.inboxKeys[0] ?? ''), draftToBytes(draft))) ??
          noStorage(),
        clearStash: () => lane?.clear() ?? noStorage(),
        report: (whereabouts) => {
          this.whereabouts = whereabouts;
          if (hasCode(this.draftError, 'damaged') && !this.health?.lostBlocks) void this.checkHealth();
        },
      },
      stuck,
    );
  }

  #onEvent(event: HostEvent): void {
    if (event.event === 'settings') {
      this.settings = event;
      return;
    }
    void this.list.refresh();
    void this.desk.refreshOpenNote();
    // A deletion may have made room.
    if (this.draftError) void this.keeper.settle();
  }

  #touch(): void {
    // Input that wakes a sleeping computer must not rescue a session that has already run out.
    if (this.#idle.hasPassed(this.settings.idleMinutes)) this.#end('window');
    this.#idle.touch();
    this.#wasActive = true;
  }

  #onTick(): void {
    if (this.desk.dictation.state === 'recording') this.#touch();
    if (this.#idle.hasPassed(this.settings.idleMinutes)) this.#end('window');
    else if (this.isOffline) void this.#lockIfHostIsBack();
    else if (this.#wasActive) this.connection.call('session.active', {}).catch(() => undefined);
    this.#wasActive = false;
  }

  #goOffline(): void {
    this.isOffline = true;
    this.desk.putAwaySavedText();
    void this.keeper.settle();
  }

  /** A host that comes back is locked, and so this page must be. */
  async #lockIfHostIsBack(): Promise<void> {
    const isBack = await post('/vault/status', {}, AbortSignal.timeout(TICK_MS)).then(Boolean, () => false);
    const isResting = this.desk.dictation.state === 'done' && this.#idle.hasPassed(PAUSE_IN_TYPING_MINUTES);
    if (isBack && isResting && this.whereabouts.place !== 'nowhere') this.#end('window');
  }

  /** The screen and the microphone go at once. The last words are then sealed with no key that could read them. */
  #end(reach: 'window' | 'everything'): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort();
    clearInterval(this.#tick);
    this.connection.listener = undefined;
    const heard = this.desk.dictation.interrupt();
    this.onLocked(atMost(LAST_WORDS_MS, this.#finish(reach, heard)), this.partingNotice);
  }

  async #finish(reach: 'window' | 'everything', heard: Promise<void>): Promise<void> {
    await atMost(LAST_KEYS_MS, this.keeper.settle());
    const locked = reach === 'everything' && post('/vault/lock', {}).catch(() => undefined);
    this.connection.close();
    await heard;
    await this.keeper.settle();
    this.recovery.lane?.release();
    await locked;
  }
}
