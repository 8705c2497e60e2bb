import type { PolicyChange } from './policy.ts';
import type { ProviderDeed } from './qwen.ts';
import type { SpeechServerDeed } from './speech-server.ts';
import type { ConnectorsDeed } from './connectors.ts';
import type { AgentDeed } from './agents.ts';
import type { ModelDeed } from './chat.ts';

export interface Asker {
  /** Anything on the local socket is `local`, and its name is only a claim. */
  readonly kind: 'app' | 'local' | 'connector' | 'bot';
  readonly name: string;
}

export interface FileFact {
  readonly path: string;
  /** Where links lead, when that is somewhere else. */
  readonly target?: string;
  readonly sha256: string;
}

export interface ShellExec {
  readonly kind: 'shell';
  readonly argv: readonly string[];
  readonly executable: FileFact;
  readonly folder: string;
  /** The files that arguments name. */
  readonly files: readonly FileFact[];
  /** Added to the host's own few variables. */
  readonly env: Readonly<Record<string, string>>;
  readonly maxSeconds: number;
  readonly maxOutputMiB: number;
}

export interface PasskeyFacts {
  readonly name: string;
  /** SHA-256 of the public key. */
  readonly fingerprint: string;
  readonly isSynced: boolean;
}

export type Deed =
  | ShellExec
  | ProviderDeed
  | SpeechServerDeed
  | ConnectorsDeed
  | ModelDeed
  | AgentDeed
  | ({ readonly kind: 'add_passkey' } & PasskeyFacts)
  | ({ readonly kind: 'remove_passkey'; readonly isLast: boolean } & PasskeyFacts)
  | { readonly kind: 'policy'; readonly changes: readonly PolicyChange[] };

/** What is shown, signed and done. */
export type Action<D extends Deed = Deed> = D & { readonly asker: Asker };

/** Its canonical JSON, hashed, is the WebAuthn challenge. */
export interface Statement {
  readonly domain: 'sayso approval 1';
  readonly nonce: string;
  readonly action: Action;
  /** Names the unlocked page that signs. It is not that page's token. */
  readonly session: string;
  readonly expiresAt: number;
}

export interface PendingApproval extends Pick<Statement, 'nonce' | 'action' | 'expiresAt'> {
  readonly id: string;
  /** The one session that may approve it, if it belongs to one. */
  readonly onlyFor?: string;
}

export interface LeaseSummary {
  readonly id: string;
  readonly kind: 'connector' | 'chat' | 'edits';
  readonly holder: string;
  /** The connector, the model or the folder. */
  readonly subject: string;
  readonly expiresAt: number;
  readonly usesLeft: number;
}
