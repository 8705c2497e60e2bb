import * as z from 'zod';
import type { ToolFacts } from './agent-wire.ts';
import type { Failure } from './http.ts';
import {
  MAX_ATTACHED_NOTES,
  MAX_PASSPHRASE_CHARACTERS,
  MAX_SETTING_CHARACTERS,
  MAX_SHARED_CHARACTERS,
} from './limits.ts';
import { id } from './notes.ts';
import type { StoredProvider } from './qwen.ts';

export const MODEL_APIS = ['openai', 'anthropic'] as const;
const setting = z.string().trim().max(MAX_SETTING_CHARACTERS);

export const modelSetup = z.strictObject({
  api: z.enum(MODEL_APIS),
  endpoint: setting,
  model: setting,
  proxy: setting,
  /** Empty for a server that needs none. */
  key: z.string().max(MAX_PASSPHRASE_CHARACTERS),
});
export type ModelSetup = z.infer<typeof modelSetup>;

/** The text model that the assistant and bots may ask. */
export interface Model {
  readonly provider: 'model';
  readonly api: (typeof MODEL_APIS)[number];
  readonly url: string;
  readonly proxy?: string;
  readonly model: string;
  /** Empty when there is no key. */
  readonly keyFingerprint: string;
}

export interface Replacement {
  readonly placeholder: string;
  readonly original: string;
}

/** Exactly what the model would be given, and what was kept back from it. */
export interface Shared {
  readonly source: 'notes' | 'tool' | 'bot';
  readonly text: string;
  readonly mayHoldInstructions: boolean;
}

/** The disclosure that opens one conversation. */
export interface ChatOpen extends Model {
  readonly kind: 'chat_open';
  readonly minutes: number;
  readonly tokens: number;
  readonly instructions: string;
  readonly tools: readonly ToolFacts[];
  readonly shared?: Shared;
}

export type ChatShare = { readonly kind: 'chat_share'; readonly shared: Shared } & Model;
/** One request under a conversation's lease. It holds none of the words, so neither does the trail. */
export type ChatCall = { readonly kind: 'chat_call' } & Model;

export type ModelDeed =
  | ChatOpen
  | ChatShare
  | ChatCall
  | ({ readonly kind: 'add_model' } & Model)
  | ({ readonly kind: 'remove_model' } & Model);

/** The page names each conversation, so that nothing from an old one is taken for the next. */
const message = z.strictObject({
  chat: id,
  text: z.string().max(MAX_SHARED_CHARACTERS),
  noteIds: z.array(id).max(MAX_ATTACHED_NOTES),
});

export const assistantCalls = {
  'assistant.settings': z.strictObject({}),
  'assistant.add': modelSetup,
  'assistant.remove': z.strictObject({}),
  'assistant.setNames': z.strictObject({ names: z.array(setting.min(1)).max(100) }),
  'assistant.usage': z.strictObject({}),
  /** Sends nothing. */
  'chat.review': message,
  /** Answers when the model has finished. `kept` are the placeholders to send as they were written. */
  'chat.send': message.extend({ kept: z.array(setting).max(MAX_SHARED_CHARACTERS) }),
  'chat.stop': z.strictObject({ chat: id }),
  'chat.end': z.strictObject({ chat: id }),
};
export type AssistantCall = keyof typeof assistantCalls;

export interface UsageReport {
  readonly calls: number;
  readonly blocks: number;
  /** Today, in UTC, by who spent them. */
  readonly tokens: Readonly<Record<string, number>>;
}

export interface AssistantResults {
  'assistant.settings': { readonly model?: StoredProvider<Model>; readonly names: readonly string[] };
  'assistant.usage': UsageReport;
  'chat.review': { readonly replacements: readonly Replacement[] };
}

export type ChatNews =
  /** The message is now part of the conversation. */
  | { readonly news: 'sent' }
  | { readonly news: 'said'; readonly text: string }
  | { readonly news: 'cut' | 'out_of_rounds' | 'ended' }
  | { readonly news: 'spent'; readonly tokensLeft: number }
  | {
      readonly news: 'tool';
      readonly name: string;
      readonly state: 'done' | 'shared' | 'not_shared' | 'withheld' | 'hidden' | 'failed';
      readonly failure?: Failure;
    };

export type ChatEvent = { readonly event: 'chat'; readonly chat: string } & ChatNews;
