import type { Secret } from '@sayso/crypto';
import type { JsonObject, Model, ToolFacts } from '@sayso/protocol';

export interface ToolRequest {
  readonly id: string;
  readonly name: string;
  readonly input: JsonObject;
}

export type Message =
  | { readonly role: 'user'; readonly text: string }
  | { readonly role: 'assistant'; readonly text: string; readonly calls: readonly ToolRequest[] }
  | { readonly role: 'tools'; readonly results: readonly { readonly id: string; readonly text: string }[] };

export interface Prompt {
  readonly instructions: string;
  readonly tools: readonly ToolFacts[];
  readonly messages: readonly Message[];
}

export type Piece =
  /** A `thought` is paid for, and not shown. */
  | { readonly type: 'text' | 'thought'; readonly text: string }
  | {
      readonly type: 'call';
      readonly index: number;
      readonly id?: string;
      readonly name?: string;
      readonly json: string;
    }
  | { readonly type: 'usage'; readonly input?: number; readonly output?: number }
  | { readonly type: 'finish'; readonly isCut: boolean }
  | { readonly type: 'end' | 'error' | 'busy' };

/** One API's shapes. It has no way to connect: only `guardedCall` does, so nothing gets round the guardrails. */
export interface Adapter {
  /** What follows the address that a person is given. */
  readonly path: string;
  headers(key: Secret | undefined): Record<string, string>;
  body(model: Model, prompt: Prompt, maxTokens: number): object;
  /** The pieces in one server-sent event. Throws if it has the wrong shape. */
  read(data: string): Piece[];
}

export function textOf(key: Secret): string {
  // SECURITY: a header must be a string. It is made only now, for a call that is granted.
  return key.expose((bytes) => new TextDecoder().decode(bytes));
}
