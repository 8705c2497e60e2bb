import { statementOf } from '@sayso/policy/challenge';
import type { GateEvent, GateSettings, LeaseSummary, PendingApproval, Waiting } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { createPasskey, sign } from '../browser/passkey.ts';
import type { Connection } from '../host/connection.ts';
import { postApproval } from '../host/post.ts';
import { explain, t } from '../locales/text.ts';
import { coalesced } from './coalesce.ts';
import type { Toast } from './toast.svelte.ts';
import { isHosted } from '../host/kind.ts';

/** After "Later", other programs' requests wait in the list for this long, so a flood cannot cover the screen. */
const QUIET_MS = 60_000;

/** What waits for this person's passkey, and the settings that go with it. */
export class Approvals {
  pending = $state.raw<readonly PendingApproval[]>([]);
  leases = $state.raw<readonly LeaseSummary[]>([]);
  settings = $state.raw<GateSettings>();
  /** The request on the card. It never changes while that request waits, unless the person changes it. */
  shown = $state.raw<PendingApproval>();
  /** Rises whenever the audit trail changes. */
  activityVersion = $state(0);
  #quietUntil = 0;
  #lastPutOff = -Infinity;
  readonly #putOff = new Set<string>();

  readonly refresh = coalesced(async () => {
    this.settings = await this.connection.call('gate.settings', {}).catch(() => this.settings);
  });

  constructor(
    private readonly connection: Connection,
    private readonly token: string,
    private readonly toast: Toast,
  ) {
    if (!isHosted) return;
    void this.refresh();
    connection.call('gate.waiting', {}).then(
      (waiting) => this.update(waiting),
      () => undefined,
    );
  }

  onEvent(event: GateEvent): void {
    if (event.event === 'waiting') this.update(event);
    else if (event.event === 'gate') void this.refresh();
    else this.activityVersion++;
  }

  update({ pending: everything, leases }: Waiting): void {
    const pending = everything.filter(
      ({ onlyFor }) => onlyFor === undefined || onlyFor === this.settings?.session,
    );
    this.pending = pending;
    this.leases = leases;
    const isWaiting = (id: string | undefined): boolean => pending.some((each) => each.id === id);
    for (const id of this.#putOff) if (!isWaiting(id)) this.#putOff.delete(id);
    if (isWaiting(this.shown?.id)) return;
    const fresh = pending.filter(({ id }) => !this.#putOff.has(id));
    const isQuiet = performance.now() < this.#quietUntil;
    this.shown = fresh.find(({ action }) => action.asker.kind === 'app') ?? (isQuiet ? undefined : fresh[0]);
    // "Approved", left from the last card, must not stand over the next.
    if (this.shown) this.toast.message = '';
  }

  review(request: PendingApproval | undefined = this.pending[0]): void {
    this.shown = request;
  }

  putOff(): void {
    for (const { id } of this.pending) this.#putOff.add(id);
    // One request put off is not a flood, and the next is shown as usual.
    const isRepeat = performance.now() - this.#lastPutOff < QUIET_MS;
    if (this.pending.length > 1 || isRepeat) this.#quietUntil = performance.now() + QUIET_MS;
    this.#lastPutOff = performance.now();
    this.shown = undefined;
  }

  /** Signs the very object that is on the card. Throws if the passkey was not used, and the request still waits. */
  async approve(
    request: PendingApproval,
    passphrase: string | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    if (!this.settings) throw new SaysoError('unreachable');
    const signed = await sign(statementOf(request, this.settings.session), this.settings, signal);
    // The card is gone by the time the host answers.
    const outcome = await postApproval(request.id, this.token, { ...signed, passphrase }).then(
      () => t.card.approved,
      (error: unknown) => (error instanceof SaysoError && t.card.refusals[error.code]) || explain(error),
    );
    // What was approved may have finished already, and its "Sent" says more.
    if (outcome !== t.card.approved || (!this.shown && this.toast.message === '')) this.toast.show(outcome);
    void this.refresh();
  }

  async deny(requests: readonly PendingApproval[]): Promise<void> {
    if (requests.length > 1) this.#quietUntil = performance.now() + QUIET_MS;
    await this.connection.call('gate.deny', { ids: requests.map(({ id }) => id) });
  }

  async addPasskey(name: string, passphrase: string | undefined, signal: AbortSignal): Promise<void> {
    const enrolment = await this.connection.call('passkeys.begin', { passphrase });
    const created = await createPasskey(enrolment, this.settings?.passkeys ?? [], signal);
    await this.connection.call('passkeys.finish', { name, ...created });
  }
}
