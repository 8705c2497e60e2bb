import type { Clock, Grant, ToolUser } from '@sayso/policy';
import type { ConnectorDeed, JsonObject, Note, ShellExec, WriteEffect } from '@sayso/protocol';
import type { Verifier } from './package.ts';
import type { Sandbox } from './sandbox/contract.ts';

export interface Answer {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

export interface Files {
  /** Follows every link, and throws unless the place is inside one of `roots` and is none of Sayso's. */
  locate(path: string, roots: readonly string[]): Promise<{ path: string; root: string }>;
  read(path: string): Promise<string>;
  list(path: string): Promise<{ name: string; isFolder: boolean }[]>;
  describeWrite(path: string, text: string, isAppending: boolean): Promise<WriteEffect>;
  write(grant: Grant<ConnectorDeed>): Promise<void>;
  watch(path: string, onChange: (path: string) => void, signal: AbortSignal): Promise<void>;
}

/** What the host lends to connectors. Whatever reaches outside it takes a Grant. */
export interface World {
  readonly clock: Clock;
  readonly ownPort: string;
  readonly sandbox: Sandbox;
  readonly verifier: Verifier;
  readonly files: Files;
  /** One request. No redirect is followed, and no key is left in the answer. */
  request(grant: Grant<ConnectorDeed>): Promise<Answer>;
  parseFeed(text: string, signal: AbortSignal): Promise<JsonObject>;
  openPage(grant: Grant<ConnectorDeed>): Promise<void>;
  describeCommand(
    argv: readonly string[],
    folder: string | undefined,
    signal: AbortSignal,
  ): Promise<ShellExec>;
  runCommand(grant: Grant<ShellExec>): Promise<{ exitCode: number; stdout: string; stderr: string }>;
  /** They are, while only the gate is kept open. */
  refuseIfNotesLocked(): void;
  notesTagged(tag: string): Promise<readonly Note[]>;
  addNote(text: string): Promise<void>;
  /** A bot's AI step: a conversation of one message, with no tools. */
  askModel(prompt: string, user: ToolUser): Promise<JsonObject>;
}
