import * as z from 'zod';
import type { Failure } from './http.ts';
import { MAX_NAME_CHARACTERS } from './limits.ts';
import { qwenSetup } from './qwen.ts';
import { connectorKeys } from './connectors.ts';
import { agentName, agentScope, toolCall, type AgentReply } from './agent-wire.ts';
import { modelSetup } from './chat.ts';

/** U+FFFD is what is left of bytes that were not UTF-8, so it could not be run as it was typed. */
const text = z.string().regex(/^[^\0\uFFFD\p{Surrogate}]*$/u, 'must be UTF-8 text with no NUL');

export const runRequest = z.strictObject({
  ask: z.literal('run'),
  name: text.min(1).max(MAX_NAME_CHARACTERS),
  argv: z.tuple([text.min(1)], text),
  folder: text.min(1),
  env: z.array(text.regex(/^[A-Za-z_]\w*=/, 'must be NAME=VALUE')),
  seconds: z.int().min(1).optional(),
});
export type RunRequest = z.infer<typeof runRequest>;

/** The first line that a local program sends to the host. */
export const localRequest = z.discriminatedUnion('ask', [
  z.strictObject({ ask: z.enum(['link', 'mode', 'hide', 'panic', 'reread_config']) }),
  runRequest,
  z.strictObject({ ask: z.literal('install'), folder: text.min(1), keys: connectorKeys }),

  z.strictObject({ ask: z.literal('bot'), file: text.min(1) }),
  z.strictObject({ ask: z.literal('provider'), setup: qwenSetup }),
  z.strictObject({ ask: z.literal('model'), setup: modelSetup }),
  z.strictObject({ ask: z.literal('tool'), name: agentName, toolCall }),
  /** The only one that more lines may follow. */
  z.strictObject({ ask: z.literal('connect'), name: agentName, scope: agentScope }),
]);
export type LocalRequest = z.infer<typeof localRequest>;

export interface LocalReplies {
  link: { readonly link: string; readonly port: number; readonly isEphemeral: boolean };
  mode: { readonly isEphemeral: boolean };
  install: { readonly state: 'waiting' | 'done' };
  bot: { readonly state: 'waiting' | 'done' };

  tool: { readonly state: 'waiting' | 'approved' };
  connect: AgentReply;
  model: { readonly state: 'waiting' | 'done' };
  hide: { readonly state: 'done' };
  panic: { readonly state: 'keys_destroyed' | 'done' };
  reread_config: { readonly state: 'done' };
  provider: { readonly keyFingerprint: string } | { readonly state: 'added' };
  run:
    | { readonly state: 'received' | 'waiting' }
    | { readonly stream: 'stdout' | 'stderr'; readonly base64: string }
    | { readonly exitCode: number };
}

export type LocalReply = LocalReplies[keyof LocalReplies] | { readonly failure: Failure };
