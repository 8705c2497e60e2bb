import type { PassphraseAttempts, Vault } from '@sayso/crypto';
import { NotebookService } from '@sayso/notebook';
import {
  IdleClock,
  MAX_WINDOWS,
  SaysoError,
  type Call,
  type CallInput,
  type CallResult,
  type Handlers,
  type HostEvent,
  type Unlocked,
} from '@sayso/protocol';
import { digestOf, newToken, type Session } from './session.ts';

/** A page that has unlocked must open its socket within this time. */
const ATTACH_MS = 10_000;
const WATCH_MS = 1000;

/** The host while it is unlocked: one vault, and the pages that are using it. */
export class OpenVault {
  readonly #sessions: Set<Session>;
  readonly #calls = new Set<Promise<unknown>>();
  readonly #idle = new IdleClock();
  readonly #watch: NodeJS.Timeout;

  private constructor(
    readonly vault: Vault,
    private readonly service: NotebookService,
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
  static async around(vault: Vault, attempts: PassphraseAttempts, lock: () => void): Promise<OpenVault> {
    const sessions = new Set<Session>();
    const announce = (event: HostEvent): void => {
      for (const { connection } of sessions) connection?.send(event);
    };
    try {
      return new OpenVault(vault, await NotebookService.open(vault, attempts, announce), sessions, lock);
    } catch (error) {
      await vault.close();
      throw error;
    }
  }

  admit(): Unlocked {
    if (this.#sessions.size >= MAX_WINDOWS)
      throw new SaysoError('busy', 'Too many windows are unlocked. Close one.');
    const { token, digest } = newToken();
    this.#sessions.add({ digest, startedAt: performance.now(), draftIds: new Set() });
    this.#idle.touch();
    return { token, slot: this.vault.region, ...this.service.settings() };
  }

  sessionOf(token: string): Session | undefined {
    const digest = digestOf(token);
    return [...this.#sessions].find((session) => session.digest === digest);
  }

  end(session: Session): void {
    if (!this.#sessions.delete(session)) return;
    session.connection?.close();
    if (this.#sessions.size === 0) this.lock();
  }

  call<C extends Call>(session: Session, call: C, input: CallInput<C>): Promise<CallResult<C>> {
    if (!this.#sessions.has(session)) return Promise.reject(new SaysoError('locked'));
    const result = Promise.resolve().then(() => this.#handlersFor(session)[call](input));
    this.#calls.add(result);
    return result.finally(() => this.#calls.delete(result));
  }

  /** Every session ends at once. Calls already accepted finish first, so that no text is dropped. */
  async close(): Promise<void> {
    clearInterval(this.#watch);
    for (const { connection } of this.#sessions) connection?.close();
    this.#sessions.clear();
    await Promise.allSettled(this.#calls);
    await this.vault.close();
  }

  #handlersFor(session: Session): Handlers<Call> {
    const { handlers, notebook } = this.service;
    return {
      ...handlers,
      'session.active': () => {
        this.#idle.touch();
        return Promise.resolve();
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
