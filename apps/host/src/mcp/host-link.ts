import { existsSync } from 'node:fs';
import type { ErrorCode } from '@sayso/protocol/errors';
import { AgentConnection } from '../adapters/agent-connection.ts';
import { markOfFolder, setting } from '../adapters/paths.ts';

const RETRY_MS = 2000;
/** Nobody was asked, so trying again bothers nobody. After any other ending, only the client starts a new request. */
export const AWAY: readonly ErrorCode[] = ['unreachable', 'locked'];

/** MCP clients start a server with few variables, and drop the one that says where a desktop's host listens. */
function recoverRuntimeFolder(folder: string): void {
  const user = process.getuid?.();
  if (user === undefined || setting('XDG_RUNTIME_DIR')) return;
  const base = `/run/user/${user}`;
  if (existsSync(`${base}/sayso-${user}/${markOfFolder(folder)}.sock`)) process.env.XDG_RUNTIME_DIR = base;
}

/** Keeps at most one connection to the host, opened when the client first needs it. */
export class HostLink {
  #current: AgentConnection | undefined;
  #retry: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(
    private readonly folder: string,
    private readonly onAdmitted: () => void,
  ) {}

  /** The connection, which may still be waiting for a person. */
  open(name: string): AgentConnection {
    if (this.#current) return this.#current;
    clearTimeout(this.#retry);
    recoverRuntimeFolder(this.folder);
    const connection = (this.#current = new AgentConnection(this.folder, { name, scope: 'connectors' }));
    void connection.admitted.then((isAdmitted) => {
      if (isAdmitted) this.onAdmitted();
    });
    void connection.closed.then(({ code }) => {
      this.#current = undefined;
      if (AWAY.includes(code) && !this.#isStopped)
        this.#retry = setTimeout(() => this.#reopen(name), RETRY_MS);
    });
    return connection;
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#retry);
    this.#current?.close();
  }

  #reopen(name: string): void {
    try {
      this.open(name);
    } catch {
      // The runtime folder is no longer private. The client's next request reports it.
    }
  }
}
