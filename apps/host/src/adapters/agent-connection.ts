import { connect, type Socket } from 'node:net';
import type {
  AgentMessage,
  AgentReply,
  AgentScope,
  Order,
  ToolCall,
  ToolFacts,
} from '@sayso/protocol/agent-wire';
import { SaysoError } from '@sayso/protocol/errors';
import type { Failure } from '@sayso/protocol/http';
import type { Json, JsonObject } from '@sayso/protocol/json';
import { runtimePaths } from './paths.ts';
import { errorFrom } from '@sayso/protocol/failure';
import { MAX_LOCAL_LINE_BYTES } from '@sayso/protocol/limits';

/** A host that is alive acknowledges a connection at once. */
const FIRST_REPLY_MS = 5000;

type Line = AgentReply | { readonly failure: Failure };
type Call = Extract<AgentMessage, { call: 'tools' | 'run' | 'tool' }>;

export interface ConnectionOptions {
  /** Shown to the person as a claim. */
  readonly name: string;
  readonly scope: AgentScope;
  /** A person is deciding whether to admit it. */
  readonly onWaiting?: () => void;
  readonly onOrder?: (order: Order & { readonly order: number }) => void;
}

export interface CallOptions {
  /** Withdraws the call, which then fails as `cancelled`. */
  readonly signal?: AbortSignal;
  /** A person is deciding. */
  readonly onWaiting?: () => void;
}

interface Pending {
  readonly hear: (reply: AgentReply) => void;
  readonly fail: (error: SaysoError) => void;
}

/** One agent's connection to a data folder's host. It is never reopened, and every failure is a `SaysoError`. */
export class AgentConnection {
  /** True once a person admits it; false if it closes first. */
  readonly admitted: Promise<boolean>;
  /** Resolves with the reason. A host that is stopped, or says nothing, is `unreachable`. */
  readonly closed: Promise<SaysoError>;
  readonly #socket: Socket;
  readonly #pending = new Map<number, Pending>();
  #reason: SaysoError | undefined;
  #isAdmitted = false;
  #lastId = 0;

  /** Throws if the runtime folder is not private. */
  constructor(
    folder: string,
    private readonly options: ConnectionOptions,
  ) {
    const socket = (this.#socket = connect(runtimePaths(folder).socket).setEncoding('utf8'));
    const lost = (): SaysoError => this.close(new SaysoError('unreachable', 'Sayso is not available.'));
    socket.setTimeout(FIRST_REPLY_MS, lost).on('error', lost);
    this.closed = new Promise((resolve) => socket.once('close', () => resolve(lost())));
    this.admitted = new Promise((resolve) => {
      let rest = '';
      socket.once('close', () => resolve(false));
      socket.on('data', (chunk: string) => {
        socket.setTimeout(0);
        const lines = (rest + chunk).split('\n');
        rest = lines.pop() ?? '';
        try {
          for (const line of lines) if (!this.#reason) this.#hear(JSON.parse(line) as Line);
        } catch {
          lost();
        }
        if (this.#isAdmitted) resolve(true);
      });
    });
    socket.write(`${JSON.stringify({ ask: 'connect', name: options.name, scope: options.scope })}\n`);
  }

  get isOpen(): boolean {
    return this.#isAdmitted && !this.#reason;
  }

  tools(options?: CallOptions): Promise<readonly ToolFacts[]> {
    const call = { call: 'tools', id: ++this.#lastId } as const;
    return this.#call(call, (reply) => ('tools' in reply ? reply.tools : undefined), options);
  }

  /** Runs a connector's action. */
  run(tool: string, input: JsonObject, options?: CallOptions): Promise<Json> {
    const call = { call: 'run', id: ++this.#lastId, tool, input } as const;
    return this.#call(call, (reply) => ('output' in reply ? reply.output : undefined), options);
  }

  /** Resolves only if this call of the agent's own tool is approved. */
  async ask(toolCall: ToolCall, options?: CallOptions): Promise<void> {
    const call = { call: 'tool', id: ++this.#lastId, toolCall } as const;
    await this.#call(call, (reply) => ('state' in reply && reply.state === 'approved') || undefined, options);
  }

  /** For a message with no reply. Dropped unless the connection is open. */
  tell(message: AgentMessage): void {
    if (this.isOpen) this.#socket.write(`${JSON.stringify(message)}\n`);
  }

  /** Fails every call. The first reason given stands, and is returned. */
  close(reason = new SaysoError('cancelled', 'The connection was closed.')): SaysoError {
    this.#reason ??= reason;
    this.#socket.destroy();
    for (const { fail } of this.#pending.values()) fail(this.#reason);
    return this.#reason;
  }

  #hear(line: Line): void {
    if ('failure' in line) this.close(errorFrom(line.failure));
    else if ('order' in line) this.options.onOrder?.(line);
    else if ('id' in line) this.#pending.get(line.id)?.hear(line);
    else if (line.state === 'admitted') this.#isAdmitted = true;
    else this.options.onWaiting?.();
  }

  async #call<T>(
    call: Call,
    resultOf: (reply: AgentReply) => T | undefined,
    { signal, onWaiting }: CallOptions = {},
  ): Promise<T> {
    const cancelled = new SaysoError('cancelled', 'The call was withdrawn.');
    if (signal?.aborted) throw cancelled;
    if (!this.isOpen) throw this.#reason ?? new SaysoError('not_permitted', 'Not admitted yet.');
    if (Buffer.byteLength(JSON.stringify(call)) >= MAX_LOCAL_LINE_BYTES)
      throw new SaysoError('too_large', 'The call is larger than 64 KiB.');
    const withdraw = (): void => {
      this.tell({ call: 'cancel', id: call.id });
      this.#pending.get(call.id)?.fail(cancelled);
    };
    signal?.addEventListener('abort', withdraw);
    try {
      return await new Promise<T>((resolve, fail) => {
        const hear = (reply: AgentReply): void => {
          const result = resultOf(reply);
          if (result !== undefined) resolve(result);
          else if ('refusal' in reply) fail(errorFrom(reply.refusal));
          else onWaiting?.();
        };
        this.#pending.set(call.id, { hear, fail });
        this.tell(call);
      });
    } finally {
      this.#pending.delete(call.id);
      signal?.removeEventListener('abort', withdraw);
    }
  }
}
