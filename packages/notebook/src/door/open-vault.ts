import type { PassphraseAttempts, Vault } from '@sayso/crypto';
import {
  IdleClock,
  MAX_WINDOWS,
  SaysoError,
  type Call,
  type CallInput,
  type CallResult,
  type ExportFacts,
  type Handlers,
  type HostEvent,
  type Note,
  type Unlocked,
} from '@sayso/protocol';
import { isBlank } from '../details.ts';
import { NotebookService, type Inherit } from '../service.ts';
import { BackupDesk } from './backup-desk.ts';
import { exportHandlers } from './export-desk.ts';
import { digestOf, newToken, Session } from './session.ts';

/** A page that has unlocked must open its socket within this time. */
const ATTACH_MS = 10_000;
const WATCH_MS = 1000;

/** What a host adds to an open vault: the gate, and all that goes through it. With no host there is none of it. */
export interface Annex {
  handlersFor?(session: Session): Partial<Handlers<Call>>;
  personSeen?(): void;
  forgetNote?(id: string): Promise<void>;
  noteSaved?(note: Note): void;
  recordExport?(facts: ExportFacts): Promise<void>;
  inherit?: Inherit;
  /** All that a gate-only session may call. */
  gateHandlersFor?(session: Session): Partial<Handlers<Call>>;
  /** The notes were locked, or unlocked again, while the gate stayed open. */
  notesLocked?(isLocked: boolean): void;
  close?(): Promise<void>;
}

export interface AnnexParts {
  readonly vault: Vault;
  readonly service: NotebookService;
  readonly sessions: ReadonlySet<Session>;
  /** Gate-only sessions are not told. */
  readonly announce: (event: HostEvent) => void;
  /** Gives its token. It replaces any other. */
  readonly admitToGate: (until: number, ended: AbortSignal) => string;
}

/** One unlocked vault, and the pages that are using it. */
export class OpenVault<A extends Annex = Annex> {
  readonly #sessions: Set<Session>;
  readonly #calls = new Set<Promise<unknown>>();
  readonly #idle = new IdleClock();
  readonly #watch: ReturnType<typeof setInterval>;

  private constructor(
    readonly vault: Vault,
    readonly service: NotebookService,
    readonly annex: A,
    sessions: Set<Session>,

    private readonly lock: () => void,
  ) {
    this.#sessions = sessions;
    this.#watch = setInterval(() => {
      for (const session of sessions) {
        if (!session.connection && performance.now() - session.startedAt > ATTACH_MS) this.end(session);
        if (Date.now() >= (session.gateOnlyUntil ?? Infinity)) this.end(session);
      }
      if (this.#idle.hasPassed(service.idleMinutes)) this.lockNotes();
    }, WATCH_MS);
  }

  /** Takes the vault over. `lock` is called when it should be closed. */
  static async around<A extends Annex>(
    vault: Vault,
    attempts: PassphraseAttempts,
    openAnnex: (parts: AnnexParts) => Promise<A>,
    lock: () => void,
  ): Promise<OpenVault<A>> {
    const sessions = new Set<Session>();
    const announce = (event: HostEvent): void => {
      for (const { connection, isGateOnly } of sessions) if (!isGateOnly) connection?.send(event);
    };
    try {
      const service = await NotebookService.open(
        vault,
        attempts,
        announce,
        async () => (await annex.inherit?.()) ?? (() => Promise.resolve()),
      );
      const admitToGate: AnnexParts['admitToGate'] = (until, ended) => open.#admitToGate(until, ended);
      const annex: A = await openAnnex({ vault, service, sessions, announce, admitToGate });
      const open: OpenVault<A> = new OpenVault(vault, service, annex, sessions, lock);
      return open;
    } catch (error) {
      await vault.close();
      throw error;
    }
  }

  admit(): Unlocked {
    if (this.#windows.length >= MAX_WINDOWS)
      throw new SaysoError('busy', 'Too many windows are unlocked. Close one.');
    const { token, digest } = newToken();
    const wasLocked = this.#sessions.size > 0 && this.#windows.length === 0;
    this.#sessions.add(new Session(digest));
    if (wasLocked) this.annex.notesLocked?.(false);
    this.#personSeen();
    return { token, slot: this.vault.region, ...this.service.settings() };
  }

  sessionOf(token: string): Session | undefined {
    const digest = digestOf(token);
    return [...this.#sessions].find((session) => session.digest === digest);
  }

  end(session: Session): void {
    if (!this.#sessions.delete(session)) return;
    session.end();
    if (this.#sessions.size === 0) this.lock();
    else if (!session.isGateOnly && this.#windows.length === 0) this.annex.notesLocked?.(true);
    // Its drafts are now the other windows' to show.
    for (const { connection } of this.#windows) connection?.send({ event: 'notes' });
  }

  /** Locks everything, unless a passkey has kept the gate open. */
  lockNotes(): void {
    if (this.#windows.length === this.#sessions.size) this.lock();
    else for (const session of this.#windows) this.end(session);
  }

  call<C extends Call>(session: Session, call: C, input: CallInput<C>): Promise<CallResult<C>> {
    if (!this.#sessions.has(session)) return Promise.reject(new SaysoError('locked'));
    const handler: Handlers<Call>[C] | undefined = (session.handlers ??= this.#handlersFor(session))[call];
    if (!handler) return Promise.reject(new SaysoError('not_found', 'That needs a host.'));
    const result = Promise.resolve().then(() => handler(input));
    this.#calls.add(result);
    return result.finally(() => this.#calls.delete(result));
  }

  /** Every session ends at once. Calls already accepted finish first, so that no text is dropped. */
  async close(): Promise<void> {
    clearInterval(this.#watch);
    const annexClosed = this.annex.close?.();
    const sessions = [...this.#sessions];
    this.#sessions.clear();
    for (const session of sessions) session.end();
    await Promise.allSettled([annexClosed, ...this.#calls]);
    await this.service.undo.close();
    await this.vault.close();
  }

  get #windows(): Session[] {
    return [...this.#sessions].filter(({ isGateOnly }) => !isGateOnly);
  }

  #admitToGate(until: number, ended: AbortSignal): string {
    for (const session of this.#sessions) if (session.isGateOnly) this.end(session);
    const { token, digest } = newToken();
    const session = new Session(digest, until);
    this.#sessions.add(session);
    // The timer is for a clock that is set back.
    const timer = setTimeout(() => this.end(session), until - Date.now());
    session.signal.addEventListener('abort', () => clearTimeout(timer));
    ended.addEventListener('abort', () => this.end(session), { signal: session.signal });
    return token;
  }

  #personSeen(): void {
    this.#idle.touch();
    this.annex.personSeen?.();
  }

  #handlersFor(session: Session): Partial<Handlers<Call>> {
    if (session.isGateOnly) return this.annex.gateHandlersFor?.(session) ?? {};
    const { handlers, notebook, undo } = this.service;
    return {
      ...handlers,
      ...(session.backups = new BackupDesk(this.vault, this.service, session.signal)).handlers,
      ...exportHandlers(this.vault.store, this.service, async (facts) => this.annex.recordExport?.(facts)),
      ...this.annex.handlersFor?.(session),
      'session.active': () => {
        this.#personSeen();
        return Promise.resolve();
      },
      'notes.save': async (input) => {
        const note = await handlers['notes.save'](input);
        this.annex.noteSaved?.(note);
        return note;
      },
      'notes.delete': async (input) => {
        await this.annex.forgetNote?.(input.id);
        return handlers['notes.delete'](input);
      },
      'drafts.keep': (draft) => {
        if (isBlank(draft)) session.draftIds.delete(draft.id);
        else session.draftIds.add(draft.id);
        return handlers['drafts.keep'](draft);
      },
      'drafts.list': async (input) => {
        const others = [...this.#sessions].filter((other) => other !== session);
        const drafts = await handlers['drafts.list'](input);
        return drafts.filter(({ id }) => !others.some(({ draftIds }) => draftIds.has(id)));
      },
      'vault.health': (input) => {
        // The page asks once its list is up, which is the moment to index. A search reports any failure.
        notebook.finder
          .catalogue()
          .then(() => notebook.tidy((id) => undo.has(id)))
          .catch(() => undefined);
        return handlers['vault.health'](input);
      },
      'vault.changePassphrase': async (input) => {
        try {
          await handlers['vault.changePassphrase'](input);
        } finally {
          // After the page has its answer. The next unlock finishes or undoes the change.
          if (this.vault.isBetweenPassphrases) setTimeout(this.lock);
        }
        for (const other of this.#sessions) if (other !== session) this.end(other);
      },
    };
  }
}
