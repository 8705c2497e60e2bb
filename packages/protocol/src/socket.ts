import * as z from 'zod';
import { gateCalls, type GateEvent, type GateResults } from './gate.ts';
import { passphrase, token } from './credentials.ts';
import type { Failure, VaultSettings } from './http.ts';
import { safetyCalls, type SafetyResults } from './safety.ts';
import { MAX_IDLE_MINUTES } from './limits.ts';
import { noteCalls, type NoteResults } from './notes.ts';
import { qwenCalls, type QwenEvent, type QwenResults } from './qwen.ts';
import { speechServerCalls, type SpeechServerResults } from './speech-server.ts';
import { connectorCalls, type ConnectorResults } from './connectors.ts';
import { agentCalls, placeCalls, type AgentResults } from './agents.ts';
import { assistantCalls, type AssistantResults, type ChatEvent } from './chat.ts';

const nothing = z.strictObject({});

/** What an unlocked page can ask of the host. */
export const calls = {
  ...noteCalls,
  'vault.health': nothing,
  'vault.acceptLoss': nothing,
  'vault.allowGrowth': nothing,
  'vault.changePassphrase': z.strictObject({ current: passphrase, next: passphrase }),
  'settings.setIdleMinutes': z.strictObject({
    minutes: z.int().min(1).max(MAX_IDLE_MINUTES),
    passphrase: passphrase.optional(),
  }),
  'session.active': nothing,
  ...gateCalls,
  ...qwenCalls,
  ...safetyCalls,
  ...connectorCalls,
  ...speechServerCalls,
  ...assistantCalls,
  ...agentCalls,
  ...placeCalls,
};

export interface StoreHealth {
  readonly spoiledCopies: number;
  readonly lostBlocks: number;
  readonly setAsideBlocks: number;
}

/** A call that is not listed answers with nothing. */
interface Results
  extends
    NoteResults,
    GateResults,
    QwenResults,
    SafetyResults,
    SpeechServerResults,
    ConnectorResults,
    AssistantResults,
    AgentResults {
  'vault.health': StoreHealth;
}

export type Call = keyof typeof calls;
export type CallInput<C extends Call> = z.infer<(typeof calls)[C]>;
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- it is a handler's return type
export type CallResult<C extends Call> = C extends keyof Results ? Results[C] : void;

export type Handlers<Calls extends Call> = {
  readonly [C in Calls]: (input: CallInput<C>) => Promise<CallResult<C>>;
};

export const hello = z.strictObject({ token });

export const callMessage = z.strictObject({
  /** Starts at 1 and rises by one. Anything else closes the socket. */
  sequence: z.int(),
  call: z.enum(Object.keys(calls) as Call[]),
  input: z.unknown(),
});

export type HostEvent =
  | GateEvent
  | QwenEvent
  | ChatEvent
  | { readonly event: 'agents' }
  | { readonly event: 'notes' }
  | { readonly event: 'connectors' }
  | ({ readonly event: 'settings' } & VaultSettings);

export type HostMessage =
  | HostEvent
  | { readonly sequence: number; readonly result?: unknown }
  | { readonly sequence: number; readonly failure: Failure };
