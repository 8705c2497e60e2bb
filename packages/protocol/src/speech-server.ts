import * as z from 'zod';
import { MAX_SETTING_CHARACTERS } from './limits.ts';

const setting = z.string().trim().max(MAX_SETTING_CHARACTERS);

export const speechServerCalls = {
  'speechServer.settings': z.strictObject({}),
  'speechServer.add': z.strictObject({ url: setting, model: setting, language: setting }),
  'speechServer.remove': z.strictObject({}),
};

/** A program on this computer that speaks the OpenAI transcription API. */
export interface SpeechServerSettings {
  readonly url: string;
  readonly model: string;
  /** ISO 639-1, or empty to let the server tell. */
  readonly language: string;
}

export interface SpeechServerTurn {
  readonly kind: 'speech_turn';
  readonly server: SpeechServerSettings;
  readonly place: string;
  readonly maxSpeechSeconds: number;
}

export type SpeechServerDeed =
  | SpeechServerTurn
  | { readonly kind: 'add_speech_server'; readonly server: SpeechServerSettings }
  | { readonly kind: 'remove_speech_server'; readonly server: SpeechServerSettings };

export type SpeechServerCall = keyof typeof speechServerCalls;

export interface SpeechServerResults {
  'speechServer.settings': { readonly server?: SpeechServerSettings };
}
