import type { ToolCall } from '@sayso/protocol/agent-wire';
import { SaysoError } from '@sayso/protocol/errors';
import { isObject, parseJson, type Json } from '@sayso/protocol/json';
import type { Dialect } from './dialects.ts';

/** The host's own limit on a request. */
const MAX_INPUT_BYTES = 64 * 1024;

/** Reads to the end whatever the size: an agent whose write fails counts the hook as failed, and carries on. */
export async function readInput(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) if ((length += chunk.length) <= MAX_INPUT_BYTES) chunks.push(chunk);
  if (length > MAX_INPUT_BYTES) throw new SaysoError('too_large');
  return Buffer.concat(chunks);
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new SaysoError('bad_request');
  }
}

function text(value: Json | undefined): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value !== 'string') throw new SaysoError('bad_request');
  return value;
}

/** Agents add fields over time, so unknown ones are ignored. */
export function parseToolCall(bytes: Uint8Array, { event }: Dialect): ToolCall {
  const said = parseJson(decode(bytes));
  if (!isObject(said) || (said.hook_event_name ?? event) !== event) throw new SaysoError('bad_request');
  const tool = text(said.tool_name);
  if (!tool || !isObject(said.tool_input)) throw new SaysoError('bad_request');
  // A server's tool must not pass for the built-in read or edit of the same name.
  const isDisguised = isObject(said.mcp_context) && !tool.startsWith('mcp_');
  return {
    session: text(said.session_id) ?? '',
    callId: text(said.tool_use_id),
    folder: text(said.cwd) ?? process.cwd(),
    tool: isDisguised ? `mcp_${tool}` : tool,
    input: said.tool_input,
  };
}

export function isLocalRead({ tool, input }: ToolCall, { localReads }: Dialect): boolean {
  // On Windows, opening \\server\share connects to that server.
  const isShare = (path: Json): boolean => typeof path === 'string' && /^[\\/]{2}/.test(path);
  const isSearch = /grep|search/i.test(tool);
  const paths = Object.entries(input).flatMap(([key, value]) => (isSearch && key === 'pattern' ? [] : value));
  return localReads.includes(tool) && !paths.some(isShare);
}
