import { createHash } from 'node:crypto';
import { randomHex } from '@sayso/crypto';
import type { Page } from '@sayso/policy';
import type { Call, Handlers, HostMessage } from '@sayso/protocol';
import type { BackupDesk } from '@sayso/notebook';

export interface Connection {
  send(message: HostMessage, onSent?: () => void): void;
  close(): void;
}

/** Tokens are kept and compared only as hashes, so a comparison's timing says nothing about them. */
export function digestOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export function newToken(): { token: string; digest: string } {
  const token = randomHex(32);
  return { token, digest: digestOf(token) };
}

/** One unlocked page. */
export class Session implements Page {
  readonly binding = randomHex(32);
  readonly startedAt = performance.now();
  /** The drafts that this page is writing, which no other page is offered. */
  readonly draftIds = new Set<string>();
  connection: Connection | undefined;
  handlers: Handlers<Call> | undefined;
  backups: BackupDesk | undefined;
  readonly #ended = new AbortController();
  readonly signal = this.#ended.signal;

  constructor(readonly digest: string) {}

  end(): void {
    this.#ended.abort();
    this.connection?.close();
  }
}
