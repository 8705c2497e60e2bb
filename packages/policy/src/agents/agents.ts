import { decodeJson, jsonChange, randomHex, type Store } from '@sayso/crypto';
import {
  agentMessage,
  failureOf,
  isDeeperThan,
  parseJson,
  SaysoError,
  type AgentCall,
  type AgentMessage,
  type AgentReply,
  type AgentScope,
  type AgentTool,
  type Asker,
  type ConnectedAgent,
  type Handlers,
  type ToolCall,
} from '@sayso/protocol';
import type { Clock } from '../clock.ts';
import type { Page } from '../enrolment.ts';
import type { Caller } from '../gate.ts';
import { redeem } from '../grant.ts';
import type { Toolbox } from '../guardrails/tool-policy.ts';
import { refusal } from '../refusals.ts';
import type { GateService } from '../service.ts';
import { pathsEditedBy } from './edits.ts';

const NOTIFYING = 'agents/notifying';
const MAX_AGENTS = 16;
const MAX_CALLS = 8;
const MAX_DEPTH = 32;

/** A program's connection, before and after it is admitted. */
export interface AgentLine {
  readonly signal: AbortSignal;
  send(reply: AgentReply): Promise<void>;
  lines(): AsyncIterable<string>;
}

export interface AgentLink extends ConnectedAgent, Pick<AgentLine, 'signal' | 'send'> {}

export interface AgentPorts {
  readonly store: Store;
  readonly clock: Clock;
  readonly toolbox: Toolbox;
  /** Where editing that file would really write. Undefined if that is not certain, or is Sayso's own. */
  locateEdit(path: string, folder: string): Promise<string | undefined>;
  /** Throws unless it is a project's folder. */
  locateProject(folder: string): Promise<string>;
  onPlaces(link: AgentLink, message: Extract<AgentMessage, { call: 'places' | 'answer' }>): void;
  /** A session that can only answer programs' requests. */
  admitToGate(until: number): string;
  onChange(): void;
}

/** Coding agents. None holds a token: each asks, or is admitted by a passkey for as long as its connection lasts. */
export class Agents {
  readonly #connected = new Map<AgentLink, AbortController>();
  /** It holds the edit leases, which is why every local program shares them. */
  readonly #unlocked = new AbortController();

  constructor(
    private readonly guard: GateService,
    private readonly ports: AgentPorts,
  ) {}

  close(): void {
    this.#unlocked.abort();
    for (const ended of this.#connected.values()) ended.abort(refusal('locked'));
  }

  /** Resolves if the agent may go ahead. Sayso itself does nothing. */
  async askForTool(call: ToolCall, caller: Caller & { onParked?(): void }): Promise<void> {
    const describe = async (): Promise<AgentTool> => {
      if (isDeeperThan(MAX_DEPTH, call.input)) throw refusal('too_long_to_show');
      const edits = await Promise.all(
        pathsEditedBy(call)?.map((path) => this.ports.locateEdit(path, call.folder)) ?? [],
      );
      const isEdit = edits.length > 0 && edits.every((path) => path !== undefined);
      return { kind: 'agent_tool', ...call, ...(isEdit && { edits }) };
    };
    await this.guard.gate.ask(
      { ...caller, holder: this.#unlocked, words: [call.tool], describe },
      (grant) => {
        redeem(grant, 'agent_tool');
        return Promise.resolve({});
      },
    );
  }

  /** Rejects, with the reason, when the connection is refused or over. */
  async serve(name: string, scope: AgentScope, line: AgentLine): Promise<void> {
    // A plugin tries again every few seconds, which must not use up the sentinel's patience.
    if (!this.guard.hasPasskey) throw refusal('no_passkey');
    await line.send({ state: 'waiting' });
    const asker: Asker = { kind: 'local', name };
    const describe = (): { kind: 'admit_agent'; scope: AgentScope } => {
      if (this.#connected.size >= MAX_AGENTS) throw refusal('queue_full');
      return { kind: 'admit_agent', scope };
    };
    const ended = new AbortController();
    line.signal.addEventListener('abort', () => ended.abort(refusal('cancelled')), ended);
    const link = {
      id: randomHex(12),
      name,
      scope,
      since: this.ports.clock.now(),
      signal: ended.signal,
      send: (reply: AgentReply) => line.send(reply),
    };
    try {
      await this.guard.gate.ask({ asker, signal: line.signal, describe }, (grant) => {
        redeem(grant, 'admit_agent');
        this.guard.gate.standing.addEventListener('abort', () => ended.abort(refusal('revoked')), ended);
        this.#connected.set(link, ended);
        return Promise.resolve({});
      });
      ended.signal.throwIfAborted();
      this.ports.onChange();
      await new Promise<void>((resolve, reject) => {
        ended.signal.addEventListener('abort', () => reject(ended.signal.reason as SaysoError));
        this.#listen(link, asker, line).then(resolve, reject);
      });
    } finally {
      ended.abort(refusal('cancelled'));
      if (this.#connected.delete(link)) this.ports.onChange();
    }
  }

  handlersFor(page: Page): Handlers<AgentCall> {
    const { guard, ports } = this;

    return {
      'agents.list': async () => ({
        agents: [...this.#connected.keys()].map(({ id, name, scope, since }) => ({ id, name, scope, since })),
        isNotifying: decodeJson(await ports.store.get(NOTIFYING)) === true,
      }),
      'agents.revoke': ({ id }) => {
        for (const [link, ended] of this.#connected) if (link.id === id) ended.abort(refusal('revoked'));
        return Promise.resolve();
      },
      'agents.setNotifying': ({ isWanted }) =>
        ports.store.commit([jsonChange(NOTIFYING, isWanted)]).then(() => ports.onChange()),
      'agents.leaseEdits': async ({ folder, minutes }) => {
        const deed = { kind: 'lease_edits', folder: await ports.locateProject(folder), minutes } as const;
        await guard.gate.ask({ ...guard.callerFor(page), describe: () => deed }, (grant) => {
          guard.openLease(grant, this.#unlocked);
          return Promise.resolve({});
        });
      },
      'agents.keepOpen': async ({ minutes }) => {
        const kept = { token: '', until: 0 };
        await guard.gate.ask(
          { ...guard.callerFor(page), describe: () => ({ kind: 'keep_open', minutes }) as const },
          (grant) => {
            kept.until = ports.clock.now() + redeem(grant, 'keep_open').action.minutes * 60_000;
            kept.token = ports.admitToGate(kept.until);
            return Promise.resolve({});
          },
        );
        return kept;
      },
    };
  }

  async #listen(link: AgentLink, asker: Asker, line: AgentLine): Promise<void> {
    const calls = new Map<number, AbortController>();
    await link.send({ state: 'admitted' });
    for await (const text of line.lines()) {
      link.signal.throwIfAborted();
      const { data: message } = agentMessage.safeParse(parseJson(text));
      if (!message) throw new SaysoError('bad_request', 'The message is not valid.');
      if (message.call === 'cancel') calls.get(message.id)?.abort();
      else if (message.call === 'places' || message.call === 'answer') {
        if (link.scope !== 'gate') throw outOfScope();
        this.ports.onPlaces(link, message);
      } else if (calls.has(message.id) || calls.size >= MAX_CALLS) {
        await link.send({ id: message.id, refusal: failureOf(refusal('queue_full')) });
      } else {
        const { id } = message;
        const call = new AbortController();
        link.signal.addEventListener('abort', () => call.abort(), call);
        calls.set(id, call);
        const onParked = (): void => void link.send({ id, state: 'waiting' });
        void this.#answer(link.scope, message, { asker, signal: call.signal, onParked })
          .catch((error: unknown) => ({ id, refusal: failureOf(error) }))
          .then((reply) => link.send(reply))
          .finally(() => {
            calls.delete(id);
            call.abort();
          });
      }
    }
  }

  async #answer(
    scope: AgentScope,
    message: Extract<AgentMessage, { call: 'tool' | 'tools' | 'run' }>,
    caller: Caller & { onParked(): void },
  ): Promise<AgentReply> {
    const { id } = message;
    if (scope !== (message.call === 'tool' ? 'gate' : 'connectors')) throw outOfScope();
    switch (message.call) {
      case 'tool':
        await this.askForTool(message.toolCall, caller);
        return { id, state: 'approved' };
      case 'tools':
        return { id, tools: await this.ports.toolbox.list() };
      case 'run':
        // Whatever an agent writes may hold what it has read.
        return {
          id,
          output: await this.ports.toolbox.run(message.tool, message.input, {
            ...caller,
            flow: { isPrivate: true, noteIds: [] },
          }),
        };
    }
  }
}

const outOfScope = (): SaysoError =>
  new SaysoError('forbidden', 'This connection was not admitted for that.');
