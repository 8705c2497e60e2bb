import type { Draft } from '@sayso/protocol';

/** Typing is checkpointed at most this often. */
const PACE_MS = 250;
/** A host that has not answered by now may never answer. */
const PATIENCE_MS = 400;

export interface Whereabouts {
  /** Of the newest text. It is 'nowhere' when neither the host nor the browser would take it. */
  readonly place: 'vault' | 'on_its_way' | 'browser' | 'nowhere';
  /** Why the host last refused. */
  readonly error?: unknown;
}

export interface DraftPorts {
  send(draft: Draft): Promise<void>;
  /** Seals one draft in the browser, replacing the last. */
  stash(draft: Draft): Promise<void>;
  clearStash(draft: Draft): Promise<void>;
  report(whereabouts: Whereabouts): void;
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Runs `step` until it has nothing left to do. Kicking it while it runs only extends that run. */
class Pump {
  #run: Promise<void> | undefined;

  constructor(private readonly step: () => Promise<void> | undefined) {}

  kick(): Promise<void> {
    return (this.#run ??= this.#drain());
  }

  async #drain(): Promise<void> {
    await Promise.resolve();
    for (let work = this.step(); work; work = this.step()) await work;
    this.#run = undefined;
  }
}

/** Gets the newest state of the draft to the host, and keeps it sealed in the browser for as long as that fails. */
export class DraftKeeper {
  #latest: Draft | undefined;
  #tried: Draft | undefined;
  #acknowledged: Draft | undefined;
  #stashed: Draft | undefined;
  #stashTried: Draft | undefined;
  #hostFailure: { error: unknown } | undefined;
  #settling = 0;
  #endPause: (() => void) | undefined;

  readonly #toHost = new Pump(() =>
    this.#latest && this.#latest !== this.#tried ? this.#send(this.#latest) : undefined,
  );
  readonly #toBrowser = new Pump(() => {
    if (this.#isInVault()) return this.#stashTried && this.#clearStash(this.#stashTried);
    return this.#hostFailure && this.#latest && this.#latest !== this.#stashTried
      ? this.#stash(this.#latest)
      : undefined;
  });

  /** `stashed` is a draft that the browser already holds. */
  constructor(
    private readonly ports: DraftPorts,
    stashed?: Draft,
  ) {
    this.#stashed = this.#stashTried = stashed;
  }

  /** Call `settle` and see it succeed before passing a draft with another id. */
  update(draft: Draft): void {
    this.#latest = draft;
    this.#report();
    void this.#toHost.kick();
    void this.#toBrowser.kick();
  }

  /** Tries the host again, now. Resolves, with whether the vault has the draft, once it is as safe as it can be. */
  async settle(): Promise<boolean> {
    if (this.#hostFailure) this.#tried = undefined;
    this.#settling++;
    this.#endPause?.();
    await Promise.race([this.#toHost.kick(), pause(2 * PATIENCE_MS)]);
    this.#settling--;
    await this.#toBrowser.kick();
    return this.#isInVault();
  }

  #isInVault(): boolean {
    return this.#latest === this.#acknowledged;
  }

  async #send(draft: Draft): Promise<void> {
    this.#tried = draft;
    const impatience = setTimeout(() => {
      this.#hostFailed(undefined);
    }, PATIENCE_MS);
    try {
      await this.ports.send(draft);
      this.#acknowledged = draft;
      this.#hostFailure = undefined;
      this.#report();
      void this.#toBrowser.kick();
    } catch (error) {
      this.#hostFailed(error);
    }
    clearTimeout(impatience);
    if (this.#settling > 0) return;
    await new Promise<void>((resolve) => {
      this.#endPause = resolve;
      setTimeout(resolve, PACE_MS);
    });
  }

  #hostFailed(error: unknown): void {
    this.#hostFailure = { error };
    this.#report();
    void this.#toBrowser.kick();
  }

  async #stash(draft: Draft): Promise<void> {
    try {
      await this.ports.stash(draft);
      this.#stashed = draft;
    } catch {
      // Reported below: the draft that was tried is not the one that is stashed.
    }
    this.#stashTried = draft;
    this.#report();
  }

  async #clearStash(draft: Draft): Promise<void> {
    this.#stashed = this.#stashTried = undefined;
    // A stash that stays is still sealed, and at worst comes back as a draft.
    await this.ports.clearStash(draft).catch(() => undefined);
  }

  #report(): void {
    this.ports.report({ place: this.#place(), ...this.#hostFailure });
  }

  #place(): Whereabouts['place'] {
    if (this.#isInVault()) return 'vault';
    if (this.#stashed === this.#latest) return 'browser';
    return this.#hostFailure && this.#stashTried && this.#stashTried !== this.#stashed
      ? 'nowhere'
      : 'on_its_way';
  }
}
