import { randomHex } from '@sayso/crypto';
import { type Deed, type LeaseSummary } from '@sayso/protocol';
import type { Clock } from './clock.ts';
import { refusal } from './refusals.ts';

export const MAX_USES = 10_000;

/** A live connection or bot. A lease belongs to this very object, which no token or name can stand in for. */
export interface Holder {
  /** Aborts when the connection closes or the bot stops. */
  readonly signal: AbortSignal;
}

interface Lease {
  summary: LeaseSummary;
  readonly holder: Holder;
  readonly ended: AbortController;
  readonly covers: (deed: Deed) => boolean;
}

interface Terms extends Pick<LeaseSummary, 'kind' | 'holder' | 'subject'>, Pick<Lease, 'covers'> {
  readonly minutes: number;
  readonly uses: number;
}

/** Standing permissions. They live in memory only, so none outlasts a lock. */
export class Leases {
  readonly #open = new Map<string, Lease>();

  constructor(
    private readonly clock: Clock,
    private readonly onChange: () => void,
  ) {}

  list(): LeaseSummary[] {
    return [...this.#open.values()].map(({ summary }) => summary);
  }

  /** For this package only, once it has checked that a passkey signed for it. The signal aborts when it ends. */
  lend({ minutes, uses, covers, ...shown }: Terms, holder: Holder): AbortSignal {
    if (holder.signal.aborted) throw refusal('cancelled');
    const id = randomHex(12);
    const ended = new AbortController();
    const end = (): boolean => this.revoke(id);
    holder.signal.addEventListener('abort', end, { signal: ended.signal });
    ended.signal.addEventListener('abort', this.clock.after(minutes * 60_000, end));
    const expiresAt = this.clock.now() + minutes * 60_000;
    this.#open.set(id, {
      summary: { ...shown, id, expiresAt, usesLeft: uses },
      holder,
      ended,
      covers,
    });
    this.onChange();
    return ended.signal;
  }

  /** Takes one use of a lease that covers the deed. The signal aborts when that lease ends. */
  use(holder: Holder | undefined, deed: Deed): AbortSignal | undefined {
    for (const lease of this.#open.values()) {
      const { expiresAt, usesLeft } = lease.summary;
      if (lease.holder !== holder || !lease.covers(deed) || usesLeft === 0 || this.clock.now() >= expiresAt)
        continue;
      lease.summary = { ...lease.summary, usesLeft: usesLeft - 1 };
      this.onChange();
      return lease.ended.signal;
    }
    return undefined;
  }

  /** Also stops whatever is running under it. */
  revoke(id: string): boolean {
    const lease = this.#open.get(id);
    if (!lease) return false;
    this.#open.delete(id);
    lease.ended.abort(refusal('revoked'));
    this.onChange();
    return true;
  }

  revokeAll(): void {
    for (const id of this.#open.keys()) this.revoke(id);
  }
}
