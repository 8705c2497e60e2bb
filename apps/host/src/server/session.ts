import { createHash } from 'node:crypto';
import { randomHex } from '@sayso/crypto';
import type { HostMessage } from '@sayso/protocol';

export interface Connection {
  send(message: HostMessage): void;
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
export interface Session {
  readonly digest: string;
  readonly startedAt: number;
  /** The drafts that this page is writing, which no other page is offered. */
  readonly draftIds: Set<string>;
  connection?: Connection;
}
