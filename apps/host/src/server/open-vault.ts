import type { PassphraseAttempts, Vault } from '@sayso/crypto';
import { BackupDesk, NotebookService } from '@sayso/notebook';
import { copyPasskeys, GateService, type Surroundings } from '@sayso/policy';
import {
  IdleClock,
  MAX_WINDOWS,
  SaysoError,
  type Approval,
  type Call,
  type CallInput,
  type CallResult,
  type Handlers,
  type HostEvent,
  type Unlocked,
} from '@sayso/protocol';
import { bind, QwenService, type Directory, type Speaker } from '@sayso/voice/qwen/index';
import { systemClock } from '../adapters/clock.ts';
import { outbound } from '../adapters/outbound.ts';
import { digestOf, newToken, Session } from './session.ts';

/** A page that has unlocked must open its socket within this time. */
const ATTACH_MS = 10_000;
const WATCH_MS = 1000;

export type Setting = Pick<Surroundings, 'site' | 'configuredPolicy'>;

/** The host while it is unlocked: one vault, and the pages that are using it. */
export class OpenVault {
  readonly #sessions: Set<Session>;
  readonly #calls = new Set<Promise<unknown>>();
  readonly #idle = new IdleClock();
  readonly #watch: NodeJS.Timeout;

  private constructor(
    readonly vault: Vault,
    readonly service: NotebookService,
    readonly guard: GateService,
    readonly qwen: QwenService,
    sessions: Set<Session>,

    private readonly lock: () => void,
  ) {
    this.#sessions = sessions;
    this.#watch = setInterval(() => {
      for (const session of sessions) {
        if (!session.connection && performance.now() - session.startedAt > ATTACH_MS) this.end(session);
      }
      if (this.#idle.hasPassed(service.idleMinutes)) lock();
    }, WATCH_MS);
  }

  /** Takes the vault over. `lock` is called when it should be closed. */
  static async around(
    vault: Vault,
    attempts: PassphraseAttempts,
    setting: Setting,
    lock: () => void,
  ): Promise<OpenVault> {
    const sessions = new Set<Session>();
    const announce = (event: HostEvent): void => {
      for (const { connection } of sessions) connection?.send(event);
    };
    try {
      const service = await NotebookService.open(vault, attempts, announce, () =>
        copyPasskeys(vault.store, systemClock),
      );
      const guard = await GateService.open({
        ...setting,
        store: vault.store,
        clock: systemClock,
        isAppAttached: () => [...sessions].some(({ connection }) => connection),
        confirmPassphrase: (text) => service.confirmPassphrase(text),
        announce,
      });
      const connect = outbound((grant) => guard.credentials.resolve(grant));
      const qwen = new QwenService(guard, connect, systemClock, () => announce({ event: 'gate' }));
      return new OpenVault(vault, service, guard, qwen, sessions, lock);
    } catch (error) {
      await vault.close();
      throw error;
    }
  }

  admit(): Unlocked {
    if (this.#sessions.size >= MAX_WINDOWS)
      throw new SaysoError('busy', 'Too many windows are unlocked. Close one.');
    const { token, digest } = newToken();
    this.#sessions.add(new Session(digest));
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
    // Its drafts are now the other windows' to show.
    for (const { connection } of this.#sessions) connection?.send({ event: 'notes' });
  }

  call<C extends Call>(session: Session, call: C, input: CallInput<C>): Promise<CallResult<C>> {
    if (!this.#sessions.has(session)) return Promise.reject(new SaysoError('locked'));
    const result = Promise.resolve().then(() =>
      (session.handlers ??= this.#handlersFor(session))[call](input),
    );
    this.#calls.add(result);
    return result.finally(() => this.#calls.delete(result));
  }

  /** The token says only which page is answering. The assertion is what approves. */
  approve(token: string, id: string, approval: Approval): Promise<void> {
    const session = this.sessionOf(token);
    if (!session?.connection) return Promise.reject(new SaysoError('locked'));
    return this.guard.gate.approve(id, session.binding, approval);
  }

  /** Every session ends at once. Calls already accepted finish first, so that no text is dropped. */
  async close(): Promise<void> {
    clearInterval(this.#watch);
    const gateClosed = this.guard.close();
    const sessions = [...this.#sessions];
    this.#sessions.clear();
    for (const session of sessions) session.end();
    await Promise.allSettled([gateClosed, ...this.#calls]);
    await this.vault.close();
  }

  #personSeen(): void {
    this.#idle.touch();
    this.guard.personSeen();
  }

  #speakerFor(session: Session): Speaker {
    const live = (id: string): Session | undefined =>
      [...this.#sessions].find(({ binding }) => binding === id);
    const directory: Directory = { session: live, membership: (id) => live(id) && this.service.notebook };
    return {
      binding: session.binding,
      signal: session.signal,
      bindTurn: () => bind(directory, session.binding, 'notebook'),
      send: (event) => new Promise((sent) => session.connection?.send(event, sent)),
    };
  }

  #handlersFor(session: Session): Handlers<Call> {
    const { handlers, notebook } = this.service;
    return {
      ...handlers,
      ...(session.backups = new BackupDesk(this.vault, this.service, session.signal)).handlers,
      ...this.guard.handlersFor(session),
      ...this.qwen.handlersFor(this.#speakerFor(session)),
      'session.active': () => {
        this.#personSeen();
        return Promise.resolve();
      },
      'notes.delete': async (input) => {
        await this.guard.forgetNote(input.id);
        await handlers['notes.delete'](input);
      },
      'drafts.keep': (draft) => {
        if (draft.text === '') session.draftIds.delete(draft.id);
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
        notebook.index().catch(() => undefined);
        return handlers['vault.health'](input);
      },
      'vault.changePassphrase': async (input) => {
        try {
          await handlers['vault.changePassphrase'](input);
        } finally {
          // After the page has its answer. The next unlock finishes or undoes the change.
          if (this.vault.isBetweenPassphrases) setImmediate(this.lock);
        }
        for (const other of this.#sessions) if (other !== session) this.end(other);
      },
    };
  }
}
