import * as z from 'zod';
import type { Action, Asker, LeaseSummary, PasskeyFacts, PendingApproval } from './actions.ts';
import type { ErrorCode } from './errors.ts';
import { passphrase } from './credentials.ts';
import { MAX_NAME_CHARACTERS } from './limits.ts';
import { id, type ExportFacts } from './notes.ts';
import { policy, type Policy, type PolicyChange } from './policy.ts';
import { assertion, registration, type Receipt } from './webauthn.ts';

/** The body of `POST /approvals/{id}`. */
export const approval = z.strictObject({
  assertion,
  /** The passkey's PRF output, for an action that needs a credential. It is never stored. */
  prf: z.hex().length(64).optional(),
  passphrase: passphrase.optional(),
});
export type Approval = z.infer<typeof approval>;

export const gateCalls = {
  'gate.waiting': z.strictObject({}),
  'gate.settings': z.strictObject({}),
  'gate.deny': z.strictObject({ ids: z.array(id).max(64) }),
  'gate.revokeLease': z.strictObject({ id }),
  'gate.changePolicy': policy.partial(),
  'passkeys.begin': z.strictObject({ passphrase: passphrase.optional() }),
  'passkeys.finish': z.strictObject({
    name: z.string().trim().min(1).max(MAX_NAME_CHARACTERS),
    registration,
    prfPublicKey: z.hex().length(64).optional(),
  }),
  'passkeys.remove': z.strictObject({ fingerprint: z.hex().length(64) }),
  'passkeys.reset': z.strictObject({ passphrase }),
  'passkeys.acknowledge': z.strictObject({}),
  'activity.list': z.strictObject({ limit: z.int().min(1).max(100), past: id.optional() }),
  /** Erases the details of one request, or of all. */
  'activity.erase': z.strictObject({ id: id.optional() }),
  'activity.receipt': z.strictObject({ id, passphrase }),
};

export interface PasskeySummary extends PasskeyFacts {
  readonly id: string;
  readonly transports: readonly string[];
  readonly createdAt: number;
  readonly lastUsedAt?: number;
}

export interface Waiting {
  readonly pending: readonly PendingApproval[];
  readonly leases: readonly LeaseSummary[];
}

export interface GateSettings {
  /** This page's `session` in a statement. */
  readonly session: string;
  readonly passkeys: readonly PasskeySummary[];
  /** In hex: what each passkey's PRF is asked. */
  readonly prfSalt: string;
  /** When every passkey was last removed, until someone who unlocked afterwards has been told. */
  readonly clearedAt?: number;
  readonly policy: Policy;
  /** The settings that config.toml names, and those of them that wait for approval. */
  readonly configured: readonly (keyof Policy)[];
  readonly proposed: readonly PolicyChange[];
  readonly configProblem?: string;
}

export interface Enrolment {
  readonly challenge: string;
  readonly userId: string;
  readonly prfSalt: string;
  readonly algorithms: readonly number[];
}

export type Throttle = Extract<ErrorCode, 'breaker_open' | 'rate_limited' | 'unattended' | 'queue_full'>;

export type AuditEvent =
  | 'asked'
  | 'approved'
  | 'allowed'
  | 'refused'
  | 'done'
  | 'failed'
  | 'throttled'
  | 'first_passkey'
  | 'passkeys_reset'
  | 'policy_tightened'
  | 'lease_revoked'
  | 'details_erased'
  | 'receipt_saved'
  | 'exported';

export interface Outcome {
  readonly exitCode?: number;
  /** Of speech that left the device. */
  readonly sentSeconds?: number;
  readonly tokens?: number;
}

export interface AuditDetails {
  readonly action?: Action;
  /** The start of a request that was refused before it became an action. */
  readonly attempt?: { readonly asker: Asker; readonly words?: readonly string[] };
  readonly counts?: Partial<Record<Throttle, number>>;
  readonly passkey?: PasskeyFacts;
  readonly exported?: ExportFacts;
  readonly changes?: readonly PolicyChange[];
}

/** One request from its ask to its outcome, or one event that stands alone. */
export interface ActivityItem extends AuditDetails, Outcome {
  readonly kind?: Action['kind'];
  readonly id: string;
  readonly at: number;
  /** The last thing recorded. */
  readonly event: AuditEvent;
  /** Why it was refused, or failed. */
  readonly reason?: ErrorCode;
  readonly isInProgress: boolean;
  readonly hasReceipt: boolean;
  readonly isErased: boolean;
}

export interface ActivityPage {
  readonly items: readonly ActivityItem[];
  readonly hasMore: boolean;
  readonly isIntact: boolean;
}

export interface GateResults {
  'gate.waiting': Waiting;
  'gate.settings': GateSettings;
  'passkeys.begin': Enrolment;
  'activity.list': ActivityPage;
  'activity.receipt': Receipt;
}

export type GateCall = keyof typeof gateCalls;
export type GateEvent = ({ readonly event: 'waiting' } & Waiting) | { readonly event: 'gate' | 'activity' };
