import { randomHex } from '@sayso/crypto';
import {
  MAX_ACTION_CHARACTERS,
  SaysoError,
  type Action,
  type Approval,
  type Asker,
  type Deed,
  type ErrorCode,
  type Outcome,
  type PendingApproval,
  type Policy,
} from '@sayso/protocol';
import type { AuditTrail } from './audit/trail.ts';
import { canonicalJson, statementOf } from './challenge.ts';
import type { Clock } from './clock.ts';
import { withGrant, type Grant, type Opener } from './grant.ts';
import type { Holder, Leases } from './leases.ts';
import type { Passkeys } from './passkeys.ts';
import { refusal } from './refusals.ts';
import { budgetOf, impactOf, type Impact, type Sentinel } from './sentinel.ts';
import { loadWebAuthn } from './webauthn.ts';

/** Requests waiting or running. The app's own are not counted in the total, so that nothing can crowd it out. */
const MAX_PER_BUDGET = 8;
const MAX_IN_TOTAL = 32;
/** How much is recorded of a request that could not be described. */
const MAX_WORDS = 6;
const MAX_WORD_CHARACTERS = 40;

export interface Caller {
  readonly asker: Asker;
  /** Aborts when the asker goes away. */
  readonly signal: AbortSignal;
  /** The one session that may approve. */
  readonly onlyFor?: string;
}

export interface Request<D extends Deed> extends Caller {
  /** Works out exactly what would be done. It runs after the sentinel, so a flood costs nothing. */
  describe(signal: AbortSignal): D | Promise<D>;
  /** As the host judges it. Unknown is destructive. */
  readonly impact?: Impact;
  readonly holder?: Holder;
  /** Notes that the action quotes. Deleting one erases this request's details from the trail. */
  readonly noteIds?: readonly string[];
  /** What was asked for, in the asker's words, for the record if it cannot even be described. */
  readonly words?: readonly string[];
  onParked?(): void;
  /** What has been done already, for the record of an action that fails part-way. */
  soFar?(): Outcome;
}

export interface GateParts {
  readonly clock: Clock;
  readonly sentinel: Sentinel;
  readonly passkeys: Passkeys;
  readonly leases: Leases;
  readonly trail: AuditTrail;
  policy(asker: Asker): Policy;
  /** Whether a page is there that may show it. */
  isAppAttached(action: Action): boolean;
  confirmPassphrase(text: string): Promise<void>;
  onChange(): void;
}

interface Case {
  readonly id: string;
  readonly request: Request<Deed>;
  /** Aborting it, with the reason, denies the request or stops it running. */
  readonly stop: AbortController;
  opener?: Opener;
}

interface Parked {
  readonly current: Case;
  readonly pending: PendingApproval;
  readonly decide: (decision: Promise<void>) => void;
}

function reasonOf(error: unknown): ErrorCode {
  return error instanceof SaysoError ? error.code : 'internal';
}

/** ask → sentinel → park → passkey signs → audit entry on disk → Grant → do it once. Anything else denies. */
export class Gate {
  readonly #cases = new Map<Case, Promise<unknown>>();
  readonly #parked = new Map<string, Parked>();
  #standing = new AbortController();
  #isClosed = false;

  constructor(private readonly parts: GateParts) {}

  /** Aborts at the next `endStanding`. */
  get standing(): AbortSignal {
    return this.#standing.signal;
  }

  pending(): PendingApproval[] {
    return [...this.#parked.values()].map(({ pending }) => pending);
  }

  isInProgress(id: string): boolean {
    return [...this.#cases.keys()].some((each) => each.id === id);
  }

  /** Resolves with what `perform` gave, or rejects with why it was not done. */
  async ask<D extends Deed>(
    request: Request<D>,
    perform: (grant: Grant<D>) => Promise<Outcome>,
  ): Promise<Outcome> {
    if (this.#isClosed) throw refusal('locked');
    if (request.signal.aborted) throw refusal('cancelled');
    const throttle =
      this.parts.sentinel.objection(request.asker) ??
      (this.#isFull(request.asker) ? 'queue_full' : undefined);
    if (throttle) {
      this.parts.trail.countThrottled(throttle);
      throw refusal(throttle);
    }

    const stop = new AbortController();
    request.signal.addEventListener('abort', () => stop.abort(refusal('cancelled')), { signal: stop.signal });
    const current: Case = { id: randomHex(12), request, stop };
    const outcome = this.#authorise(current, request).then((action) =>
      this.#perform(current, action, perform),
    );
    this.#cases.set(current, outcome);
    try {
      return await outcome;
    } finally {
      this.#cases.delete(current);
      current.opener?.key?.dispose();
      stop.abort(refusal('cancelled'));
    }
  }

  /** One try for each request: whatever is wrong with the answer, the request is denied. */
  approve(id: string, session: string, approval: Approval): Promise<void> {
    // The challenge is consumed here, before anything is awaited.
    const parked = this.#unpark(id);
    if (!parked) return Promise.reject(new SaysoError('not_found', 'That request is no longer waiting.'));
    const decision = this.#accept(parked, session, approval);
    parked.decide(decision);
    return decision;
  }

  deny(id: string): void {
    this.#parked.get(id)?.current.stop.abort(refusal('denied'));
  }

  /** Denies what waits, stops what runs and ends every lease, except for the request that is doing this. */
  stopAll(reason: SaysoError, except?: AbortSignal): void {
    for (const { stop } of this.#cases.keys()) if (stop.signal !== except) stop.abort(reason);
    this.endStanding(reason);
  }

  /** Ends every lease, and whatever else a passkey admitted. */
  endStanding(reason: SaysoError): void {
    this.parts.leases.revokeAll();
    this.#standing.abort(reason);
    this.#standing = new AbortController();
  }

  stopThoseWaiting(isUnwanted: (action: Action) => boolean, reason: SaysoError): void {
    for (const { pending, current } of [...this.#parked.values()])
      if (isUnwanted(pending.action)) current.stop.abort(reason);
  }

  /** Stops one asker's requests, and forgets its failures. */
  startAfresh(asker: Asker): void {
    for (const { request, stop } of this.#cases.keys())
      if (request.asker === asker) stop.abort(refusal('revoked'));
    this.parts.sentinel.forgive(asker);
  }

  /** Resolves when no request that quotes the note can write to the trail any more. */
  async stopThoseQuoting(noteId: string): Promise<void> {
    const quoting = [...this.#cases].filter(([{ request }]) => request.noteIds?.includes(noteId));
    for (const [{ stop }] of quoting) stop.abort(refusal('revoked'));
    await Promise.allSettled(quoting.map(([, outcome]) => outcome));
  }

  /** Everything stops at once. Resolves when that has been recorded. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.stopAll(refusal('locked'));
    await Promise.allSettled(this.#cases.values());
  }

  #isFull(asker: Asker): boolean {
    const budgets = [...this.#cases.keys()].map(({ request }) => budgetOf(request.asker));
    const own = budgets.filter((budget) => budget === budgetOf(asker));
    return own.length >= MAX_PER_BUDGET || (asker.kind !== 'app' && budgets.length >= MAX_IN_TOTAL);
  }

  async #authorise<D extends Deed>(current: Case, request: Request<D>): Promise<Action<D>> {
    const { trail, leases } = this.parts;
    const { id, stop } = current;
    const { asker, noteIds } = request;
    let isRecorded = false;
    try {
      const json = canonicalJson({ ...(await request.describe(stop.signal)), asker });
      if (json.length > MAX_ACTION_CHARACTERS) throw refusal('too_long_to_show');
      // From here on only this copy counts, so the asker can change nothing.
      const action = JSON.parse(json) as Action<D>;
      const impact = impactOf(action, request.impact);
      const lease = impact === 'read' ? leases.use(request.holder, action) : undefined;
      lease?.addEventListener('abort', () => stop.abort(lease.reason), { signal: stop.signal });
      const event = impact === 'none' || lease ? 'allowed' : 'asked';
      await trail.append({ request: id, event, kind: action.kind, payload: { action }, noteIds });
      isRecorded = true;

      // A model call's card could not show the words, so only a conversation's lease can allow one.
      if (event === 'asked' && action.kind === 'chat_call') throw refusal('revoked');
      if (event === 'asked') await this.#park(current, action);
      stop.signal.throwIfAborted();
      return action;
    } catch (error) {
      // Half a surrogate pair cannot be hashed, and would keep the refusal out of the trail.
      const words = request.words
        ?.slice(0, MAX_WORDS)
        .map((word) => Array.from(word.toWellFormed()).slice(0, MAX_WORD_CHARACTERS).join(''));
      const payload = isRecorded
        ? undefined
        : { attempt: { asker: { ...asker, name: asker.name.toWellFormed() }, words } };
      // It is refused whether or not the refusal can be written.
      await trail
        .append({ request: id, event: 'refused', reason: reasonOf(error), payload, noteIds })
        .catch(() => undefined);
      throw error;
    }
  }

  #park(current: Case, action: Action): Promise<void> {
    const { clock, passkeys } = this.parts;
    const { id, request, stop } = current;
    stop.signal.throwIfAborted();
    if (passkeys.all.length === 0) throw refusal('no_passkey');
    if (!this.parts.isAppAttached(action)) throw refusal('no_app');

    const milliseconds = this.parts.policy(request.asker).approvalSeconds * 1000;
    const pending = {
      id,
      action,
      onlyFor: request.onlyFor,
      nonce: randomHex(32),
      expiresAt: clock.now() + milliseconds,
    };
    const cancelTimer = clock.after(milliseconds, () =>
      this.#parked.get(id)?.current.stop.abort(refusal('timed_out')),
    );
    return new Promise<void>((decide, reject) => {
      this.#parked.set(id, { current, pending, decide });
      stop.signal.addEventListener('abort', () => {
        if (this.#unpark(id)) reject(stop.signal.reason as SaysoError);
      });
      this.parts.onChange();
      request.onParked?.();
      // While the person reads the card.
      void loadWebAuthn();
    }).finally(cancelTimer);
  }

  #unpark(id: string): Parked | undefined {
    const parked = this.#parked.get(id);
    if (this.#parked.delete(id)) this.parts.onChange();
    return parked;
  }

  async #accept({ current, pending }: Parked, session: string, approval: Approval): Promise<void> {
    const { clock, passkeys, sentinel, trail } = this.parts;
    const { id, request, stop } = current;
    const { passphrase } = approval;
    if ((request.onlyFor ?? session) !== session) throw refusal('denied');
    // Timers stand still while a computer sleeps.
    if (clock.now() >= pending.expiresAt) throw refusal('timed_out');
    current.opener = await passkeys.verify(
      statementOf(pending, session),
      approval,
      async (receipt, changes) => {
        if (this.parts.policy(request.asker).askPassphrase) {
          if (passphrase === undefined)
            throw new SaysoError('wrong_passphrase', 'Approving also needs the passphrase.');
          await this.parts.confirmPassphrase(passphrase);
        }
        stop.signal.throwIfAborted();
        await trail.append(
          { request: id, event: 'approved', payload: { receipt }, noteIds: request.noteIds },
          changes,
        );
      },
    );
    sentinel.personSeen();
  }

  async #perform<D extends Deed>(
    { id, request, stop, opener }: Case,
    action: Action<D>,
    perform: (grant: Grant<D>) => Promise<Outcome>,
  ): Promise<Outcome> {
    const { sentinel, trail } = this.parts;
    try {
      const outcome = await withGrant({ action, signal: stop.signal }, opener, perform);
      sentinel.succeeded(action.asker);
      // It has happened, so its result is passed on even if this last entry cannot be written.
      await trail.append({ request: id, event: 'done', outcome }).catch(() => undefined);
      return outcome;
    } catch (error) {
      // A run that ends because one of its own requests was denied has not broken.
      if (!stop.signal.aborted && !['denied', 'revoked'].includes(reasonOf(error)))
        sentinel.failed(action.asker);
      await trail
        .append({ request: id, event: 'failed', reason: reasonOf(error), outcome: request.soFar?.() })
        .catch(() => undefined);
      throw error;
    }
  }
}
