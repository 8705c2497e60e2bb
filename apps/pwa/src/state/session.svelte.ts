import { hexToBytes } from '@noble/ciphers/utils.js';
import { sealEnvelope } from '@sayso/crypto/envelope';
import { DraftKeeper, type Whereabouts } from '@sayso/notebook/draft-keeper';
import type { BackupStatus, Draft, HostEvent, StoreHealth, Unlocked, VaultSettings } from '@sayso/protocol';
import { draftToBytes } from '@sayso/protocol/draft-bytes';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import { IdleClock } from '@sayso/protocol/idle';
import { onPersonActive } from '../browser/activity.ts';
import { keepInVault, WaitingText } from '../browser/waiting-text.ts';
import { Connection } from '../host/connection.ts';
import { post } from '../host/post.ts';
import { t } from '../locales/text.ts';
import { Approvals } from './approvals.svelte.ts';
import { Desk } from './desk.svelte.ts';
import { NoteList } from './note-list.svelte.ts';
import { Qwen } from './qwen.svelte.ts';
import { Toast } from './toast.svelte.ts';
import { askToPersist } from '../browser/keeping.ts';
import { isHosted } from '../host/kind.ts';
import { Attaching } from './attaching.svelte.ts';
import { coalesced } from './coalesce.ts';
import { Connectors } from './connectors.svelte.ts';
import { Agents } from './agents.svelte.ts';
import { Chat } from './chat.svelte.ts';

const TICK_MS = 1000;
/** How long a lock waits for the host to take the last keystrokes, before they are sealed here instead. */
const LAST_KEYS_MS = 150;
/** How long the next unlock waits for words that are still being recognised. */
const LAST_WORDS_MS = 5000;
/** Switching to the unlock screen mid-sentence would send the rest of it into the passphrase field. */
const PAUSE_IN_TYPING_MINUTES = 5 / 60;

/** `notes` is every window, but not a gate that a passkey has kept open. */
export type Reach = 'window' | 'notes' | 'everything';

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
  backups = $state.raw<BackupStatus>();
  /** Whether the browser has promised not to evict the vault. Only without a host. */
  isPersistent = $state(true);
  whereabouts = $state.raw<Whereabouts>({ place: 'vault' });
  /** Shown on the unlock screen if the session ends now. */
  partingNotice = '';
  readonly token: string;
  readonly toast = new Toast();
  readonly desk: Desk;
  readonly approvals: Approvals;
  readonly qwen: Qwen;
  readonly connectors: Connectors;
  readonly chat: Chat;
  readonly agents: Agents;
  readonly keeper: DraftKeeper;
  readonly #idle = new IdleClock();

  readonly #ended = new AbortController();
  /** Aborts when the page locks. */
  readonly signal = this.#ended.signal;
  readonly #tick: ReturnType<typeof setInterval>;
  #wasActive = false;

  private constructor(
    readonly connection: Connection,
    readonly list: NoteList,
    { idleMinutes, inboxKeys, token }: Unlocked,
    private readonly waiting: WaitingText,
    private readonly onLocked: OnLocked,
  ) {
    this.settings = $state.raw({ idleMinutes, inboxKeys });
    this.token = token;
    this.keeper = this.#makeKeeper();
    this.qwen = new Qwen(connection);
    this.connectors = new Connectors(connection);
    this.chat = new Chat(connection);
    this.agents = new Agents(connection);
    this.desk = new Desk(
      connection,
      this.keeper,
      list,
      this.toast,
      this.qwen,
      new Attaching(connection, () => this.touch()),
      waiting.stuck,
    );
    this.approvals = new Approvals(connection, token, this.toast);
    connection.listener = {
      onEvent: (event) => {
        this.#onEvent(event);
      },
      onEnd: (why) => {
        if (why === 'locked') this.end('window');
        else this.#goOffline();
      },
    };

    const { signal } = this.#ended;
    onPersonActive(() => {
      this.touch();
    }, signal);
    // A page kept in the back-forward cache must not come back unlocked.
    addEventListener(
      'pagehide',
      () => {
        this.end('window');
      },
      { signal },
    );
    document.addEventListener('visibilitychange', () => void this.keeper.settle(), { signal });
    this.#tick = setInterval(() => {
      this.#onTick();
    }, TICK_MS);
    void this.checkHealth();
    if (!isHosted) void askToPersist().then((isGiven) => (this.isPersistent = isGiven));
  }

  static async start(unlocked: Unlocked, onLocked: OnLocked): Promise<Session> {
    const connection = await Connection.open(unlocked.token);
    let waiting: WaitingText | undefined;
    try {
      waiting = await WaitingText.recover(connection, unlocked);
      const list = new NoteList(connection);
      await list.refresh();
      if (!connection.isOpen) throw new SaysoError('locked');
      return new Session(connection, list, unlocked, waiting, onLocked);
    } catch (error) {
      waiting?.release();
      connection.close();
      throw error;
    }
  }

  /** Why the vault is not taking the draft, if it is not. */
  get draftError(): unknown {
    return this.whereabouts.error;
  }

  get needsRoom(): boolean {
    return hasCode(this.draftError, 'needs_room') || this.desk.attaching.needsRoom;
  }

  async checkHealth(): Promise<void> {
    this.health = await this.connection.call('vault.health', {}).catch(() => undefined);
    await Promise.all([
      this.recount(),
      this.connectors.refresh(),
      this.agents.refresh(),
      this.chat.refresh(),
    ]);
    // Only now is the length of the list known.
    await this.list.refresh();
  }

  readonly recount = coalesced(async () => {
    await this.list.refreshLabels();
    this.backups = await this.connection.call('backup.status', {}).catch(() => this.backups);
  });

  async acceptLoss(): Promise<void> {
    await this.connection.call('vault.acceptLoss', {});
    await Promise.all([this.checkHealth(), this.keeper.settle()]);
  }

  async makeRoom(): Promise<void> {
    await this.connection.call('vault.allowGrowth', {});
    this.desk.attaching.resume();
    await this.keeper.settle();
  }

  #makeKeeper(): DraftKeeper {
    const seal = (draft: Draft): Uint8Array =>
      sealEnvelope(hexToBytes(this.settings.inboxKeys[0] ?? ''), draftToBytes(draft));
    return new DraftKeeper(
      {
        send: (draft) => keepInVault(this.connection, draft),
        stash: (draft) => this.waiting.stash(draft.id, seal(draft)),
        clearStash: ({ id }) => this.waiting.clear(id),
        report: (whereabouts) => {
          this.whereabouts = whereabouts;
          if (hasCode(this.draftError, 'damaged') && !this.health?.lostBlocks) void this.checkHealth();
        },
      },
      this.waiting.stuck,
    );
  }

  #onEvent(event: HostEvent): void {
    switch (event.event) {
      case 'settings':
        this.settings = event;
        return;
      case 'qwen': {
        this.qwen.onEvent(event);
        return;
      }
      case 'chat': {
        this.chat.onEvent(event);
        return;
      }
      case 'agents':
      case 'connectors':
        return void this[event.event].refresh();
      case 'gate':
        for (const part of [this.approvals, this.connectors, this.qwen, this.chat]) void part.refresh();
        return;
      case 'notes':
        void Promise.all([this.list.refresh(), this.recount(), this.desk.refreshOpenNote()]);
        // A deletion may have made room.
        if (this.draftError) void this.keeper.settle();
        return;
      default:
        this.approvals.onEvent(event);
    }
  }

  /** Long work that the person started, such as a backup, counts too. */
  touch(): void {
    // Input that wakes a sleeping computer must not rescue a session that has already run out.
    if (this.#idle.hasPassed(this.settings.idleMinutes)) this.end('window');
    this.#idle.touch();
    this.#wasActive = true;
  }

  #onTick(): void {
    if (this.desk.dictation.state === 'recording') this.touch();
    if (this.#idle.hasPassed(this.settings.idleMinutes)) this.end('window');
    else if (this.isOffline) void this.#lockIfHostIsBack();
    else if (this.#wasActive) this.connection.call('session.active', {}).catch(() => undefined);
    this.#wasActive = false;
  }

  #goOffline(): void {
    this.isOffline = true;
    this.desk.putAwaySavedText();
    this.approvals.update({ pending: [], leases: [] });
    this.chat.startAfresh();
    void this.keeper.settle();
  }

  /** A host that comes back is locked, and so this page must be. */
  async #lockIfHostIsBack(): Promise<void> {
    const isBack = await post('/vault/status', {}, { signal: AbortSignal.timeout(TICK_MS) }).then(
      (answer) => 'state' in answer,
      () => false,
    );
    const isResting = this.desk.dictation.state === 'done' && this.#idle.hasPassed(PAUSE_IN_TYPING_MINUTES);
    if (!isBack || !isResting) return;
    this.partingNotice ||= t.offline.isBack;
    this.end('window');
  }

  /** The screen and the microphone go at once. The last words are then sealed with no key that could read them. */
  end(reach: Reach): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort();
    clearInterval(this.#tick);

    this.connection.listener = undefined;
    this.qwen.dismiss();
    const heard = this.desk.dictation.interrupt();
    const notice = this.whereabouts.place === 'nowhere' ? t.editor.heldInWindow : this.partingNotice;
    this.onLocked(atMost(LAST_WORDS_MS, this.#finish(reach, heard)), notice);
  }

  async #finish(reach: Reach, heard: Promise<void>): Promise<void> {
    const recorded = this.desk.dictation.recorded.then(() => this.keeper.settle());
    await atMost(LAST_KEYS_MS, Promise.all([this.keeper.settle(), recorded]));
    const locked =
      reach !== 'window' && post('/vault/lock', { keepsGate: reach === 'notes' }).catch(() => undefined);
    this.connection.close();
    await heard;
    await this.keeper.settle();
    this.waiting.release();
    await locked;
  }
}
