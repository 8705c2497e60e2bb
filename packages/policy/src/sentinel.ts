import type { Asker, Deed, Policy, Throttle } from '@sayso/protocol';
import type { Clock } from './clock.ts';

const MINUTE = 60_000;

/** `none` changes nothing and sends nothing. `read` may be covered by a lease. */
export type Impact = 'none' | 'read' | 'destructive';

interface Budget {
  asks: number[];
  failures: number;
  pausedUntil: number;
}

/** A name that is only a claim could be changed for every ask, so all of those share one budget. */
export function budgetOf({ kind, name }: Asker): string {
  return kind === 'local' ? kind : `${kind} ${name}`;
}

/** Only these three can be less than destructive. A connector's call is, only when the host has judged it so. */
export function impactOf({ kind }: Deed, judged: Impact | undefined): Impact {
  if (kind === 'chat_call' || kind === 'agent_tool') return 'read';
  return kind === 'connector' && (judged === 'none' || judged === 'read') ? judged : 'destructive';
}

/** Stops runaway software before it reaches a person. It can refuse, and can never allow or delay. */
export class Sentinel {
  readonly #budgets = new Map<string, Budget>();
  #unattended = 0;

  constructor(
    private readonly clock: Clock,
    private readonly policy: (asker: Asker) => Policy,
  ) {}

  /** The circuit breaker, the rate limit, then the dead-man switch. */
  objection(asker: Asker): Throttle | undefined {
    const { asksPerMinute, deadManActions } = this.policy(asker);
    const now = this.clock.steady();
    const budget = this.#budget(asker);
    if (now < budget.pausedUntil) return 'breaker_open';

    budget.asks = budget.asks.filter((at) => at > now - MINUTE);
    if (budget.asks.length >= asksPerMinute) return 'rate_limited';
    budget.asks.push(now);

    return ++this.#unattended > deadManActions ? 'unattended' : undefined;
  }

  personSeen(): void {
    this.#unattended = 0;
  }

  succeeded(asker: Asker): void {
    this.#budget(asker).failures = 0;
  }

  forgive(asker: Asker): void {
    Object.assign(this.#budget(asker), { failures: 0, pausedUntil: -Infinity });
  }

  failed(asker: Asker): void {
    const { breakerFailures, breakerMinutes } = this.policy(asker);
    const budget = this.#budget(asker);
    if (++budget.failures < breakerFailures) return;
    budget.failures = 0;
    budget.pausedUntil = this.clock.steady() + breakerMinutes * MINUTE;
  }

  #budget(asker: Asker): Budget {
    const name = budgetOf(asker);
    const budget = this.#budgets.get(name) ?? { asks: [], failures: 0, pausedUntil: -Infinity };
    this.#budgets.set(name, budget);
    return budget;
  }
}
