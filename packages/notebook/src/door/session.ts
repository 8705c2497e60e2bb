import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { randomHex } from '@sayso/crypto';

import type { Call, Handlers, HostMessage } from '@sayso/protocol';
import type { BackupDesk } from './backup-desk.ts';

export interface Connection {
  send(message: HostMessage, onSent?: () => void): void;
  close(): void;
}

/** Tokens are kept and compared only as hashes, so a comparison's timing says nothing about them. */
export function digestOf(token: string): string {
  return bytesToHex(sha256(utf8ToBytes(token)));
}

export function newToken(): { token: string; digest: string } {
  const token = randomHex(32);
  return { token, digest: digestOf(token) };
}

/** One unlocked page. */
export class Session {
  readonly binding = randomHex(32);
  readonly startedAt = performance.now();
  /** The drafts that this page is writing, which no other page is offered. */
  readonly draftIds = new Set<string>();
  connection: Connection | undefined;
  handlers: Partial<Handlers<Call>> | undefined;
  backups: BackupDesk | undefined;
  readonly #ended = new AbortController();
  readonly signal = this.#ended.signal;

  /** With `gateOnlyUntil`, it can answer programs' requests until then, and can reach no note. */
  constructor(
    readonly digest: string,
    readonly gateOnlyUntil?: number,
  ) {}

  get isGateOnly(): boolean {
    return this.gateOnlyUntil !== undefined;
  }

  end(): void {
    this.#ended.abort();
    this.connection?.close();
  }
}

/** A gate may still be open. */
export function areNotesLocked(sessions: Iterable<Session>): boolean {
  return [...sessions].every(({ isGateOnly }) => isGateOnly);
}
