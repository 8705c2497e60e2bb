// Anthropic's Messages API.
import * as z from 'zod';
import { textOf, type Adapter, type Message, type Piece } from './adapter.ts';

const text = z.string().nullish();
const count = z.int().min(0).nullish();
const usage = z.object({ input_tokens: count, output_tokens: count }).nullish();
/** New kinds of event may be added at any time, and are passed over. */
const event = z.object({
  type: z.string(),
  index: count,
  message: z.object({ usage }).nullish(),
  content_block: z.object({ type: z.string(), id: text, name: text, text }).nullish(),
  delta: z.object({ text, thinking: text, partial_json: text, stop_reason: text }).nullish(),
  usage,
  error: z.object({ type: text }).nullish(),
});

function wire(message: Message): object {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'tools')
    return {
      role: 'user',
      content: message.results.map(({ id, text }) => ({
        type: 'tool_result',
        tool_use_id: id,
        content: text,
      })),
    };
  // An empty text block is refused.
  const said = message.text.trim() === '' ? [] : [{ type: 'text', text: message.text }];
  return {
    role: 'assistant',
    content: [...said, ...message.calls.map((call) => ({ type: 'tool_use', ...call }))],
  };
}

export const anthropic: Adapter = {
  path: '/messages',

  headers: (key) => ({ 'anthropic-version': '2023-06-01', ...(key && { 'x-api-key': textOf(key) }) }),

  body: ({ model }, { instructions, tools, messages }, maxTokens) => ({
    model,
    stream: true,
    max_tokens: maxTokens,
    system: instructions,
    messages: messages.map(wire),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        input_schema: inputSchema,
      })),
    }),
  }),

  read(data): Piece[] {
    const { type, index, message, content_block: block, delta, usage, error } = event.parse(JSON.parse(data));
    const call = { type: 'call', index: index ?? 0 } as const;
    switch (type) {
      case 'message_start':
        return [{ type: 'usage', input: message?.usage?.input_tokens ?? undefined }];
      case 'content_block_start':
        return [
          block?.type === 'tool_use'
            ? { ...call, id: block.id ?? undefined, name: block.name ?? undefined, json: '' }
            : { type: 'text', text: block?.text ?? '' },
        ];
      case 'content_block_delta':
        if (typeof delta?.partial_json === 'string') return [{ ...call, json: delta.partial_json }];
        return [
          { type: 'thought', text: delta?.thinking ?? '' },
          { type: 'text', text: delta?.text ?? '' },
        ];
      case 'message_delta':
        return [
          {
            type: 'usage',
            input: usage?.input_tokens ?? undefined,
            output: usage?.output_tokens ?? undefined,
          },
          {
            type: 'finish',
            isCut: !['end_turn', 'tool_use', 'stop_sequence'].includes(delta?.stop_reason ?? ''),
          },
        ];
      case 'message_stop':
        return [{ type: 'end' }];
      case 'error':
        return [{ type: error?.type === 'overloaded_error' ? 'busy' : 'error' }];
      default:
        return [];
    }
  },
};
