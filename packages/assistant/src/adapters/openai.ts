// Chat Completions, as OpenAI, Ollama, llama.cpp and DashScope serve it.
import * as z from 'zod';
import { textOf, type Adapter, type Message, type Piece } from './adapter.ts';

const text = z.string().nullish();
const count = z.int().min(0).nullish();
const call = z.object({
  index: count,
  id: text,
  function: z.object({ name: text, arguments: text }).nullish(),
});
const delta = z.object({
  content: text,
  refusal: text,
  reasoning: text,
  reasoning_content: text,
  tool_calls: z.array(call).nullish(),
});
const chunk = z.object({
  choices: z.array(z.object({ delta: delta.nullish(), finish_reason: text })).nullish(),
  usage: z.object({ prompt_tokens: count, completion_tokens: count }).nullish(),
  error: z.unknown().optional(),
});

function wire(message: Message): object[] {
  if (message.role === 'tools')
    return message.results.map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text }));
  const calls = message.role === 'assistant' ? message.calls : [];
  const tool_calls = calls.map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  return [{ role: message.role, content: message.text, ...(calls.length > 0 && { tool_calls }) }];
}

export const openai: Adapter = {
  path: '/chat/completions',

  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${textOf(key)}` } : {}),

  body: ({ model, url }, { instructions, tools, messages }, maxTokens) => ({
    model,
    stream: true,
    stream_options: { include_usage: true },
    // OpenAI's newer models refuse the old name, and other servers ignore the new one.
    [new URL(url).hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
    messages: [{ role: 'system', content: instructions }, ...messages.flatMap(wire)],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: inputSchema },
      })),
    }),
  }),

  read(data) {
    if (data.trim() === '[DONE]') return [{ type: 'end' }];
    const { choices, usage, error } = chunk.parse(JSON.parse(data));
    if (error) return [{ type: 'error' }];
    const { delta, finish_reason } = choices?.[0] ?? {};
    const pieces: Piece[] = [
      { type: 'thought', text: delta?.reasoning_content ?? delta?.reasoning ?? '' },
      { type: 'text', text: delta?.content ?? delta?.refusal ?? '' },
    ];
    for (const [position, { index, id, function: named }] of (delta?.tool_calls ?? []).entries())
      pieces.push({
        type: 'call',
        index: index ?? position,
        id: id ?? undefined,
        name: named?.name ?? undefined,
        json: named?.arguments ?? '',
      });
    if (finish_reason)
      pieces.push({ type: 'finish', isCut: ['length', 'content_filter'].includes(finish_reason) });
    if (usage)
      pieces.push({
        type: 'usage',
        input: usage.prompt_tokens ?? undefined,
        output: usage.completion_tokens ?? undefined,
      });
    return pieces;
  },
};
