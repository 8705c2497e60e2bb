import { readJson, jsonChange, randomHex, type Store } from '@sayso/crypto';
import { AuditTrail } from './audit/trail.ts';
import type { Clock } from './clock.ts';
import { factsOf } from './enrolment.ts';
import { PASSKEYS_KEY, type PasskeyState } from './passkeys.ts';
import { DEFAULT_POLICY, THE_APP } from './policy-book.ts';

/**
 * Enrols the same public keys in a new vault. Nothing of their past comes along, and the new trail accounts
 * for each, since a passkey that was never added would show that the vault is a second one.
 */
async function enrol({ passkeys: all, prfSalt }: PasskeyState, store: Store, clock: Clock): Promise<void> {
  const [first, ...later] = all;
  if (!first) return;
  const passkeys = all.map((passkey) => ({
    ...passkey,
    counter: 0,
    createdAt: clock.now(),
    lastUsedAt: undefined,
  }));
  const trail = new AuditTrail(
    store,
    clock,
    () => DEFAULT_POLICY.activityDays,
    () => undefined,
  );
  await trail.append({ event: 'first_passkey', payload: { passkey: factsOf(first) } }, [
    jsonChange(PASSKEYS_KEY, { passkeys, prfSalt }),
  ]);
  if (later.length === 0) return;
  // Nobody signed for the others here, so their details are erased rather than given a receipt.
  for (const passkey of later) {
    const request = randomHex(12);
    const payload = { action: { kind: 'add_passkey', asker: THE_APP, ...factsOf(passkey) } } as const;
    await trail.append({ request, event: 'asked', kind: 'add_passkey', payload });
    await trail.append({ request, event: 'approved', payload });
    await trail.append({ request, event: 'done', outcome: {} });
  }
  await trail.erase(() => true);
  await trail.append({ event: 'details_erased' });
}

/** Reads one vault's passkeys now, and returns the way to enrol them in another. */
export async function copyPasskeys(from: Store, clock: Clock): Promise<(to: Store) => Promise<void>> {
  const state = await readJson<PasskeyState>(from, PASSKEYS_KEY);
  return async (to) => state && enrol(state, to, clock);
}
