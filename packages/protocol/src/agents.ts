import * as z from 'zod';
import type { AgentScope, Place, ToolCall } from './agent-wire.ts';
import { MAX_LEASE_MINUTES, MAX_SHARED_CHARACTERS } from './limits.ts';
import { id } from './notes.ts';

export interface AgentTool extends ToolCall {
  readonly kind: 'agent_tool';
  /** Where a plain file edit really leads, as the host found it. Absent for any other call. */
  readonly edits?: readonly string[];
}

export type AgentDeed =
  | AgentTool
  | { readonly kind: 'admit_agent'; readonly scope: AgentScope }
  | { readonly kind: 'lease_edits'; readonly folder: string; readonly minutes: number }
  | { readonly kind: 'keep_open'; readonly minutes: number };

export interface ConnectedAgent {
  readonly id: string;
  /** A claim. */
  readonly name: string;
  readonly scope: AgentScope;
  readonly since: number;
}

const minutes = z.int().min(1).max(MAX_LEASE_MINUTES);
export const placeId = z.string().max(300);

export const agentCalls = {
  'agents.list': z.strictObject({}),
  'agents.revoke': z.strictObject({ id }),
  'agents.leaseEdits': z.strictObject({ folder: z.string().trim().max(4096), minutes }),
  'agents.keepOpen': z.strictObject({ minutes }),
  'agents.setNotifying': z.strictObject({ isWanted: z.boolean() }),
};

export const placeCalls = {
  'places.list': z.strictObject({}),
  'agents.capture': z.strictObject({ place: placeId }),
  'agents.insert': z.strictObject({ place: placeId, text: z.string().min(1).max(MAX_SHARED_CHARACTERS) }),
};

export type AgentCall = keyof typeof agentCalls;
export type PlaceCall = keyof typeof placeCalls;

export interface AgentResults {
  'agents.list': { readonly agents: readonly ConnectedAgent[]; readonly isNotifying: boolean };
  'places.list': readonly Place[];
  /** A session that can answer programs' requests, and nothing else. */
  'agents.keepOpen': { readonly token: string; readonly until: number };
}
