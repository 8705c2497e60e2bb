import type { ToolCall } from '@sayso/protocol/agent-wire';
import { hasCode } from '@sayso/protocol/errors';
import { isObject } from '@sayso/protocol/json';
import type { ApprovalRequest, Decision, Execution, Outcome } from './dsh.ts';

const UNAVAILABLE = 'Approval is not available, so this call was blocked.';

/** These change nothing and start nothing. Every other tool waits, including one that a later DSH adds. */
const READ_ONLY_TOOLS = new Set([
  'read',
  'read_image',
  'glob',
  'grep',
  'job_list',
  'job_output',
  'list_agents',
  'get_goal',
  'ask_user_question',
]);

/** Resolves only if Sayso approved this call. */
export type Ask = (call: ToolCall, withdrawn?: AbortSignal) => Promise<void>;

function toolCallOf(call: Omit<Execution, 'callId' | 'signal'> & { callId?: string }): ToolCall {
  const session = call.agent?.session;
  return {
    session: session?.id ?? '',
    callId: call.callId,
    folder: session?.header.cwd ?? '',
    tool: call.name,
    input: isObject(call.arguments) ? call.arguments : { arguments: JSON.stringify(call.arguments ?? null) },
  };
}

/** Holds DSH's tool calls for Sayso. Anything but an approval denies. */
export class ToolGate {
  readonly #inFlight = new Set<Execution>();
  readonly #approved = new WeakSet<Execution>();

  constructor(private readonly ask: Ask) {}

  /** It waits here, since DSH asks nobody about a call from a subagent or in full-access mode. */
  async before(execution: Execution, next: () => Promise<Decision>): Promise<Decision> {
    this.#inFlight.add(execution);
    if (READ_ONLY_TOOLS.has(execution.name)) return next();
    try {
      await this.ask(toolCallOf(execution), execution.signal);
    } catch (error) {
      // The model's provider reads this, so it names neither the app nor its state.
      return { kind: 'deny', reason: hasCode(error, 'denied') ? 'Not approved.' : UNAVAILABLE };
    }
    this.#approved.add(execution);
    return next();
  }

  /** Another plugin can allow a call before `before` sees it, but cannot skip a guard. */
  objection(execution: Execution): string | undefined {
    return READ_ONLY_TOOLS.has(execution.name) || this.#approved.has(execution) ? undefined : UNAVAILABLE;
  }

  /**
   * A request for a wider sandbox is among a call's arguments, so the signature already covers it. No question is
   * passed on to DSH's own card, which any local program can answer.
   */
  async answer({ agent, toolName, callId, reason, signal }: ApprovalRequest): Promise<Outcome> {
    const matches = [...this.#inFlight].filter(
      (call) => call.agent?.session === agent.session && call.callId === callId && call.name === toolName,
    );
    if (matches.length > 0 && matches.every((call) => this.#approved.has(call))) return 'allowed-once';
    // The model chooses call ids. If it repeated one, there is no telling which call is meant.
    if (matches.length > 1) return 'rejected';
    const call = matches[0] ?? { agent, callId, name: toolName, arguments: { reason: reason ?? '' } };
    return this.ask(toolCallOf(call), signal).then(
      () => 'allowed-once',
      () => 'rejected',
    );
  }

  after(execution: Execution): void {
    this.#inFlight.delete(execution);
    this.#approved.delete(execution);
  }
}
