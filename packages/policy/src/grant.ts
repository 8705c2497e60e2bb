import type { Secret } from '@sayso/crypto';
import { SaysoError, type Action, type Deed } from '@sayso/protocol';

declare const brand: unique symbol;

/** The right to do one action, once. Only the gate can make one. */
export interface Grant<D extends Deed = Deed> {
  readonly [brand]: D;
}

export interface Granted<D extends Deed> {
  /** The very action that was signed. */
  readonly action: Action<D>;
  /** Aborts on lock, revocation, or the asker going away. Its reason is a `SaysoError`. */
  readonly signal: AbortSignal;
}

/** The passkey that approved. */
export interface Opener {
  readonly fingerprint: string;
  /** The private key that its PRF output stands for, if it gave one. */
  readonly key: Secret | undefined;
}

/** An action may need all three, and gets each once. */
type Use = 'act' | 'credential' | 'connection';
type OfKind<K extends Deed['kind']> = Extract<Deed, { kind: K }>;

const lent = new WeakMap<object, { granted: Granted<Deed>; opener: Opener | undefined; spent: Set<Use> }>();

/** Lends a Grant for one call. This package does not export it. */
export async function withGrant<D extends Deed, T>(
  granted: Granted<D>,
  opener: Opener | undefined,
  use: (grant: Grant<D>) => Promise<T>,
): Promise<T> {
  const grant = Object.freeze({}) as Grant<D>;
  lent.set(grant, { granted, opener, spent: new Set() });
  try {
    return await use(grant);
  } finally {
    lent.delete(grant);
  }
}

/** Spends one use of a Grant. One that is forged, spent, stale or for another kind of action throws. */
export function redeem<K extends Deed['kind']>(
  grant: Grant<OfKind<K>>,
  kinds: K | readonly K[],
  use: Use = 'act',
): Granted<OfKind<K>> {
  const loan = lent.get(grant);
  if (!loan || loan.spent.has(use) || !([kinds].flat() as string[]).includes(loan.granted.action.kind)) {
    throw new SaysoError('forbidden', 'That was not approved.');
  }
  loan.spent.add(use);
  loan.granted.signal.throwIfAborted();
  return loan.granted as Granted<OfKind<K>>;
}

/** For this package's credentials only. */
export function openerOf(grant: Grant): Opener | undefined {
  return lent.get(grant)?.opener;
}
