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

const unspent = new WeakMap<object, Granted<Deed>>();

/** Lends a Grant for one call. This package does not export it. */
export async function withGrant<D extends Deed, T>(
  granted: Granted<D>,
  use: (grant: Grant<D>) => Promise<T>,
): Promise<T> {
  const grant = Object.freeze({}) as Grant<D>;
  unspent.set(grant, granted);
  try {
    return await use(grant);
  } finally {
    unspent.delete(grant);
  }
}

/** Spends a Grant. One that is forged, spent, stale or for another kind of action throws. */
export function redeem<K extends Deed['kind']>(
  grant: Grant<Extract<Deed, { kind: K }>>,
  kind: K,
): Granted<Extract<Deed, { kind: K }>> {
  const granted = unspent.get(grant);
  unspent.delete(grant);
  if (granted?.action.kind !== kind) throw new SaysoError('forbidden', 'That was not approved.');
  granted.signal.throwIfAborted();
  return granted as Granted<Extract<Deed, { kind: K }>>;
}
