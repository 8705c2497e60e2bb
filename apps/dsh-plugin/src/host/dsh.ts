// The parts of DSH's process that the plugin uses, as of 0.1.0-rc.8.
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';

export interface Session {
  readonly id: string;
  readonly header: { readonly cwd?: string };
}

export interface Workspace {
  readonly id: string;
  readonly title: string;
  readonly sessionIds: readonly string[];
}

export interface Registries {
  /** Live sessions only. */
  readonly sessions: { get(id: string): Session | undefined };
  readonly workspaceRegistry: {
    list(): readonly Workspace[];
    readonly archivedSessionIds: readonly string[];
  };
}

/** One tool call. The same object reaches `tools/pre-execute`, the guards and `tools/result`. */
export interface Execution {
  readonly callId: string;
  readonly name: string;
  readonly arguments: unknown;
  readonly agent?: { readonly session: Session };
  readonly signal: AbortSignal;
}

export type Decision =
  { readonly kind: 'allow' | 'ask' } | { readonly kind: 'deny'; readonly reason: string };

/** DSH's own question, such as whether a command may leave its sandbox. It lacks the arguments. */
export interface ApprovalRequest {
  readonly agent: { readonly session: Session };
  readonly toolName: string;
  readonly callId?: string;
  readonly reason?: string;
  readonly signal?: AbortSignal;
}

export type Outcome = 'allowed-once' | 'rejected';

interface Events {
  'session/created': () => void;
  'session/disposed': () => void;
  'domain/changed': (change: { readonly domain: string }) => void;
  'tools/pre-execute': (execution: Execution, next: () => Promise<Decision>) => Promise<Decision>;
  'tools/result': (execution: Execution) => void;
  'approval/request': (request: ApprovalRequest) => Promise<Outcome>;
}

export type UpgradeHandler = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

export interface Context extends Registries {
  readonly tools: { guard(objection: (execution: Execution) => string | undefined): void };
  readonly webServer: { registerUpgrade(route: { path: string; handler: UpgradeHandler }): () => void };
  on<E extends keyof Events>(event: E, listener: Events[E], options?: { prepend: boolean }): void;
  effect(setup: () => () => void): void;
}
