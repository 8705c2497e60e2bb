import { readJson, jsonChange, type Change, type Store } from '@sayso/crypto';
import {
  NO_TOKEN_LIMIT,
  SaysoError,
  type Asker,
  type Deed,
  type Policy,
  type PolicyChange,
} from '@sayso/protocol';
import { redeem, type Grant } from './grant.ts';

const KEY = 'policy';

/** A person changing something in Settings. */
export const THE_APP: Asker = { kind: 'app', name: 'app' };

export const DEFAULT_POLICY: Policy = {
  breakerFailures: 3,
  breakerMinutes: 5,
  asksPerMinute: 60,
  deadManActions: 120,
  approvalSeconds: 60,
  askPassphrase: false,
  commandSeconds: 600,
  commandOutputMiB: 64,
  activityDays: 90,
  dailyTokens: NO_TOKEN_LIMIT,
  toolWrites: false,
  allowTools: [],
  denyTools: [],
  sanitizer: true,
};

/** Which way is stricter. Keeping activity for less time destroys evidence, and for more keeps private details. */
const STRICTER: Record<keyof Policy, 'lower' | 'higher' | 'neither'> = {
  breakerFailures: 'lower',
  breakerMinutes: 'higher',
  asksPerMinute: 'lower',
  deadManActions: 'lower',
  approvalSeconds: 'lower',
  askPassphrase: 'higher',
  commandSeconds: 'lower',
  commandOutputMiB: 'lower',
  activityDays: 'neither',
  dailyTokens: 'lower',
  toolWrites: 'lower',
  allowTools: 'lower',
  denyTools: 'higher',
  sanitizer: 'higher',
};

const isSame = (one: PolicyChange['to'], other: PolicyChange['to']): boolean =>
  String([one].flat().sort()) === String([other].flat().sort());

/** One edit to a list can both tighten and loosen it. */
function stricterPartOf({ name, from, to }: PolicyChange): PolicyChange {
  if (!Array.isArray(from) || !Array.isArray(to))
    return {
      name,
      from,
      to: STRICTER[name] === (Number(to) < Number(from) ? 'lower' : 'higher') ? to : from,
    };
  return {
    name,
    from,
    to:
      STRICTER[name] === 'lower' ? from.filter((each) => to.includes(each)) : [...new Set([...from, ...to])],
  };
}

function withChanges(policy: Policy, changes: readonly PolicyChange[]): Policy {
  return { ...policy, ...Object.fromEntries(changes.map(({ name, to }) => [name, to])) };
}

/** The policy in force, which is sealed. config.toml can tighten it, but only an approval can loosen it. */
export class PolicyBook {
  private constructor(
    private readonly store: Store,
    private inForce: Policy,
  ) {}

  static async load(store: Store): Promise<PolicyBook> {
    return new PolicyBook(store, {
      ...DEFAULT_POLICY,
      ...(await readJson<Policy>(store, KEY)),
    });
  }

  get policy(): Policy {
    return this.inForce;
  }

  /** Any process can tighten the file, so Settings keeps the usual limits: undoing that must stay possible. */
  policyFor(asker: Asker): Policy {
    if (asker !== THE_APP) return this.inForce;
    const { askPassphrase, approvalSeconds, asksPerMinute } = this.inForce;
    return {
      ...DEFAULT_POLICY,
      askPassphrase,
      approvalSeconds: Math.max(approvalSeconds, DEFAULT_POLICY.approvalSeconds),
      asksPerMinute: Math.max(asksPerMinute, DEFAULT_POLICY.asksPerMinute),
    };
  }

  changesFor(wanted: Partial<Policy>): PolicyChange[] {
    return (Object.keys(DEFAULT_POLICY) as (keyof Policy)[])
      .map((name) => ({ name, from: this.inForce[name], to: wanted[name] ?? this.inForce[name] }))
      .filter(({ from, to }) => !isSame(from, to));
  }

  /**
   * Takes on the stricter settings at once. The caller commits `seal`, so that deleting them from the file
   * later loosens nothing.
   */
  tighten(wanted: Partial<Policy>): { changes: PolicyChange[]; seal: Change } {
    const changes = this.changesFor(wanted)
      .map(stricterPartOf)
      .filter(({ from, to }) => !isSame(from, to));
    this.inForce = withChanges(this.inForce, changes);
    return { changes, seal: jsonChange(KEY, this.inForce) };
  }

  async apply(grant: Grant<Extract<Deed, { kind: 'policy' }>>): Promise<void> {
    const { changes } = redeem(grant, 'policy').action;
    if (changes.some(({ name, from }) => !isSame(this.inForce[name], from))) {
      throw new SaysoError('changed', 'The settings changed while this waited. Nothing was done.');
    }
    await this.store.commit([jsonChange(KEY, withChanges(this.inForce, changes))]);
    this.inForce = withChanges(this.inForce, changes);
  }
}
