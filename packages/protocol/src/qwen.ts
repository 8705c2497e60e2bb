import * as z from 'zod';
import { MAX_CHUNK_BYTES, MAX_PASSPHRASE_CHARACTERS, MAX_SETTING_CHARACTERS } from './limits.ts';
import { id } from './notes.ts';
import { placeId } from './agents.ts';

const setting = z.string().trim().max(MAX_SETTING_CHARACTERS).optional();

/** What a person types to set Qwen up, mistakes included. Whatever is left empty has a default. */
export const qwenSetup = z.strictObject({
  region: setting,
  workspace: setting,
  model: setting,
  voice: setting,
  endpoint: setting,
  proxy: setting,
  key: z.string().max(MAX_PASSPHRASE_CHARACTERS),
});
export type QwenSetup = z.infer<typeof qwenSetup>;

/** The page names each turn, so that nothing from an old one is taken for the next. */
const turn = z.strictObject({ turn: id });

export const qwenCalls = {
  'qwen.settings': z.strictObject({}),
  'qwen.add': qwenSetup,
  'qwen.remove': z.strictObject({}),
  'qwen.test': z.strictObject({}),
  /** Answers when the turn is over. */
  'qwen.ask': turn.extend({ via: z.enum(['qwen', 'server']).optional(), place: placeId.optional() }),
  /** One at a time, numbered from 0. The turn checks that it is base64 of whole samples. */
  'qwen.audio': turn.extend({ index: z.int(), pcm: z.string().max(Math.ceil(MAX_CHUNK_BYTES / 3) * 4) }),
  'qwen.commit': turn,
  'qwen.cancel': turn,
};

/** The one place that a Grant lets the host connect to, and the credential that it may show there. */
export interface Destination {
  readonly provider: 'qwen' | 'model';
  readonly url: string;
  /** A SOCKS5 proxy, which is then the only way there. */
  readonly proxy?: string;
  readonly keyFingerprint: string;
}

export interface QwenProvider extends Destination {
  readonly provider: 'qwen';
  readonly region: 'singapore' | 'beijing';
  readonly workspace?: string;
  readonly model: string;
  readonly voice: string;
}

export interface QwenTurn extends QwenProvider {
  readonly kind: 'qwen_turn';
  /** The workspace that the turn is bound to. */
  readonly place: string;
  readonly maxSpeechSeconds: number;
  readonly maxAnswerSeconds: number;
  /** From the approval to the closed connection. */
  readonly maxSeconds: number;
}

export type OutboundDeed = QwenTurn | ({ readonly kind: 'qwen_test' } & QwenProvider);
export type ProviderDeed =
  | OutboundDeed
  | ({ readonly kind: 'add_provider' } & QwenProvider)
  | ({ readonly kind: 'remove_provider' } & QwenProvider);

export interface StoredProvider<Settings extends Destination = QwenProvider> {
  readonly settings: Settings;
  /** The fingerprints of the passkeys that can open the key. Absent when the vault alone protects it. */
  readonly sealedTo?: readonly string[];
}

export interface QwenAnswer {
  /** What the provider finally heard. Absent if it failed or never came. */
  readonly transcript?: string;
  readonly answer: string;
  /** The answer ended early, at a limit. */
  readonly isCut: boolean;
}

export interface QwenResults {
  'qwen.settings': { readonly provider?: StoredProvider };
  'qwen.ask': QwenAnswer;
}

export type QwenCall = keyof typeof qwenCalls;

export type TurnNews =
  | { readonly news: 'approved' | 'listening' }
  /** `heard` replaces the last; `said` adds to it. */
  | { readonly news: 'heard' | 'said'; readonly text: string }
  | { readonly news: 'audio'; readonly pcm: string };

export type QwenEvent = { readonly event: 'qwen'; readonly turn: string } & TurnNews;
