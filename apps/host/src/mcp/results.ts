import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import type { ToolFacts } from '@sayso/protocol/agent-wire';
import { SaysoError, type ErrorCode } from '@sayso/protocol/errors';
import { isObject, type Json } from '@sayso/protocol/json';
import { AWAY } from './host-link.ts';

/** These reach the model's provider. A host's own message is written for its owner, and can name private things. */
const REASONS: Partial<Record<ErrorCode, string>> = {
  denied: 'Not approved.',
  revoked: 'Not approved.',
  timed_out: 'Not approved in time.',
  not_found: 'There is no such tool or item.',
};

export function toolOf({ name, description, inputSchema, isReadOnly }: ToolFacts): Tool {
  return {
    name,
    description,
    inputSchema: { ...inputSchema, type: 'object' },
    annotations: { readOnlyHint: isReadOnly },
  };
}

export function resultOf(output: Json): CallToolResult {
  const text = typeof output === 'string' ? output : JSON.stringify(output);
  return { content: [{ type: 'text', text }], ...(isObject(output) && { structuredContent: output }) };
}

function reasonFor(error: unknown): string {
  if (!(error instanceof SaysoError) || AWAY.includes(error.code)) return 'This tool is not available now.';
  // It describes the model's own input, which the model can then correct.
  if (error.code === 'bad_input') return error.message;
  return REASONS[error.code] ?? `The call did not complete (${error.code}).`;
}

export function refusalOf(error: unknown): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: reasonFor(error) }] };
}
