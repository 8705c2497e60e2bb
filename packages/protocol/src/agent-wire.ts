// What a coding agent's hook, plugin or MCP server says on the local socket. An agent holds no token.
import * as z from 'zod';
import type { Failure } from './http.ts';
import { isObject, type Json, type JsonObject } from './json.ts';
import { MAX_NAME_CHARACTERS } from './limits.ts';

export const agentName = z.string().min(1).max(MAX_NAME_CHARACTERS);
const word = z.string().max(200);
const input = z.custom<JsonObject>(isObject, 'must be an object');

/** One call of an agent's own tool, whole. All of it is the agent's claim. */
export const toolCall = z.strictObject({
  session: word,
  callId: word.optional(),
  folder: z.string().max(4096),
  tool: word.min(1),
  input,
});
export type ToolCall = z.infer<typeof toolCall>;

/** `gate`: its own tool calls, and places to speak to. `connectors`: the installed connectors' actions. */
export const agentScope = z.enum(['gate', 'connectors']);
export type AgentScope = z.infer<typeof agentScope>;

/** One live session, in one workspace, on screen in one tab. When any of those changes, the id is never used again. */
const place = z.strictObject({ id: word.min(1), title: word, workspace: word });
export type Place = z.infer<typeof place>;

const id = z.int().min(1);

/** Each line after `{ state: 'admitted' }`. Anything else closes the connection. */
export const agentMessage = z.discriminatedUnion('call', [
  z.strictObject({ call: z.literal('tools'), id }),
  z.strictObject({ call: z.literal('run'), id, tool: word, input }),
  z.strictObject({ call: z.literal('tool'), id, toolCall }),
  z.strictObject({ call: z.literal('cancel'), id }),
  /** Replaces the last list. */
  z.strictObject({ call: z.literal('places'), places: z.array(place).max(50) }),
  z.strictObject({ call: z.literal('answer'), order: id, isDone: z.boolean() }),
]);
export type AgentMessage = z.infer<typeof agentMessage>;

export interface ToolFacts {
  /** `connector__action` */
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonObject;
  readonly isReadOnly: boolean;
}

export type Order =
  /** Remember that tab's draft revision and composer, under this order's number. It replaces the place's last. */
  | { readonly do: 'capture'; readonly place: string }
  /** Add the text, once, if neither has changed since that capture. */
  | { readonly do: 'insert'; readonly place: string; readonly capture: number; readonly text: string };

export type AgentReply =
  | { readonly state: 'waiting' | 'admitted' }
  /** A person is deciding. */
  | { readonly id: number; readonly state: 'waiting' }
  | { readonly id: number; readonly state: 'approved' }
  | { readonly id: number; readonly tools: readonly ToolFacts[] }
  | { readonly id: number; readonly output: Json }
  | { readonly id: number; readonly refusal: Failure }
  | ({ readonly order: number } & Order);
