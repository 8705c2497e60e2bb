import * as z from 'zod';
import type { Asker } from './actions.ts';
import type { Failure } from './http.ts';
import type { Json, JsonObject } from './json.ts';
import { bytes, id } from './notes.ts';

export type Capability =
  | { readonly type: 'NetworkOutbound' | 'BrowserNavigate'; readonly host: string }
  | { readonly type: 'FilesystemRead' | 'FilesystemWrite'; readonly path: string }
  | { readonly type: 'KeychainRead'; readonly key: string; readonly host: string }
  | { readonly type: 'ShellExec' };

export const TEMPLATES = ['ntfy', 'webhook', 'http', 'files', 'notes', 'browser', 'shell'] as const;
export type Template = (typeof TEMPLATES)[number];

export interface ActionFacts {
  readonly name: string;
  readonly description: string;
  /** The author's claim. */
  readonly isReadOnly: boolean;
}

export interface ConnectorFacts {
  readonly name: string;
  readonly version: string;
  readonly author: string;
  readonly description: string;
  readonly authorKey: string;
  readonly sha256: string;
  readonly signature: string;
  readonly actions: readonly ActionFacts[];
  readonly capabilities: readonly Capability[];
  /** Only for one that Sayso itself runs: its template, and the address, folder or tag that the person gave. */
  readonly builtIn?: { readonly template: Template; readonly target: string };
}

export interface InstalledConnector extends ConnectorFacts {
  readonly isEnabled: boolean;
  readonly isRevoked: boolean;
  /** By action. */
  readonly schemas: Readonly<Record<string, JsonObject | undefined>>;
}

export interface KeyFacts {
  readonly key: string;
  readonly host: string;
  readonly fingerprint: string;
}

export interface RequestEffect {
  readonly type: 'request';
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** The saved key that the host adds, and in which header. */
  readonly credential?: { readonly key: string; readonly header: string };
  readonly mayHoldPrivateData: boolean;
}

export interface WriteEffect {
  readonly type: 'write';
  readonly path: string;
  readonly text: string;
  readonly mode: 'create' | 'replace' | 'append';
  /** A dot-path, a start-up folder or a program: something may run it. */
  readonly mayBeRun: boolean;
}

export type Effect =
  | RequestEffect
  | WriteEffect
  | { readonly type: 'navigate'; readonly url: string }
  | { readonly type: 'read'; readonly folder: string }
  | { readonly type: 'read_notes' | 'add_note'; readonly text: string };

/** With no effect, it is only the start of a run, which can do nothing by itself. */
export interface ConnectorDeed {
  readonly kind: 'connector';
  readonly connector: string;
  readonly action: string;
  readonly effect?: Effect;
  /** Only on a start that asks: a model's or an agent's call of an action that may change things. */
  readonly input?: string;
  /** Who started the run, and so gets its result. */
  readonly startedBy?: Asker;
}

export type Trigger =
  | { readonly type: 'manual' }
  | { readonly type: 'cron'; readonly schedule: string; readonly jitter_minutes?: number }
  | { readonly type: 'note'; readonly tag: string }
  | { readonly type: 'file'; readonly path: string };

export interface Step {
  readonly name?: string;
  readonly connector: string;
  readonly action: string;
  readonly input?: JsonObject;
}

export interface Bot {
  readonly name: string;
  readonly trigger: Trigger;
  readonly steps: readonly Step[];
}

export interface BotDeed {
  readonly kind: 'approve_bot';
  readonly bot: Bot;
  /** The signature and installation of each connector that it uses, so that an update needs a new approval. */
  readonly connectors: Readonly<Record<string, string>>;
}

export interface InstallDeed {
  readonly kind: 'install_connector';
  readonly facts: ConnectorFacts;
  readonly previous?: ConnectorFacts;
  readonly keys: readonly KeyFacts[];
}

export type ManageKind = 'enable_connector' | 'remove_connector' | 'revoke_author';

export type ConnectorsDeed =
  | ConnectorDeed
  | BotDeed
  | InstallDeed
  | { [Kind in ManageKind]: { readonly kind: Kind; readonly facts: ConnectorFacts } }[ManageKind];

export interface BotRun {
  readonly id: string;
  readonly at: number;
  readonly stepsDone: number;
  readonly state: 'running' | 'done' | 'failed';
  readonly failure?: Failure;
  /** Kept only until the lock, since it may quote a note or a file. */
  readonly output?: string;
}

export interface BotStatus {
  readonly bot: Bot;
  readonly isApproved: boolean;
  readonly nextAt?: number;
  /** Newest first. */
  readonly runs: readonly BotRun[];
}

const word = z.string().max(2000);
const named = z.strictObject({ name: word });
export const connectorKeys = z.record(word, word);

export const connectorCalls = {
  'connectors.list': z.strictObject({}),
  'connectors.missingKeys': z.strictObject({ manifest: z.string() }),
  'connectors.install': z.strictObject({ manifest: z.string(), bytes, keys: connectorKeys }),
  'connectors.addBuiltIn': z.strictObject({
    template: z.enum(TEMPLATES),
    name: word,
    target: word,
    key: word,
    mayWrite: z.boolean(),
  }),
  'connectors.disable': named,
  'connectors.manage': named.extend({
    kind: z.enum(['enable_connector', 'remove_connector', 'revoke_author']),
  }),
  'connectors.run': named.extend({ action: word, input: z.string(), noteId: id.optional() }),
  'bots.list': z.strictObject({}),
  'bots.save': z.strictObject({ toml: z.string() }),
  'bots.pause': named,
  'bots.remove': named,
  'bots.run': named,
};

export type ConnectorCall = keyof typeof connectorCalls;

export interface ConnectorResults {
  'connectors.list': readonly InstalledConnector[];
  'connectors.missingKeys': readonly string[];
  'connectors.run': { readonly output: Json };
  'bots.list': readonly BotStatus[];
}
