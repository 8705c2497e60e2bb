// Stands in for a text model, in the shapes that OpenAI and Anthropic publish. No real model is involved.
import type { ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { LocalServer } from './local-server.ts';

export interface Turn {
  /** One event for each. */
  text?: string[];
  calls?: [name: string, json: string][];
  usage?: [input: number, output: number];
}

const halves = (json: string): string[] => [json.slice(0, json.length >> 1), json.slice(json.length >> 1)];

function openai({ text = [], calls = [], usage }: Turn): string[] {
  const delta = (each: object, finish_reason: string | null = null): object => ({
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta: each, finish_reason }],
  });
  const events = [
    delta({ role: 'assistant', content: '' }),
    ...text.map((content) => delta({ content })),
    ...calls.map(([name], index) =>
      delta({
        tool_calls: [{ index, id: `call_${index}`, type: 'function', function: { name, arguments: '' } }],
      }),
    ),
    // Parallel calls may be interleaved.
    ...[0, 1].flatMap((half) =>
      calls.map(([, json], index) =>
        delta({ tool_calls: [{ index, function: { arguments: halves(json)[half] } }] }),
      ),
    ),
    delta({}, calls.length > 0 ? 'tool_calls' : 'stop'),
    ...(usage ? [{ choices: [], usage: { prompt_tokens: usage[0], completion_tokens: usage[1] } }] : []),
  ];
  return [
    ': keep-alive\n\n',
    ...events.map((event) => `data: ${JSON.stringify(event)}\n\n`),
    'data: [DONE]\n\n',
  ];
}

function anthropic({ text = [], calls = [], usage }: Turn): string[] {
  const block = (
    index: number,
    content_block: object,
    deltas: object[],
  ): { type: string; [field: string]: unknown }[] => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const events = [
    {
      type: 'message_start',
      message: {
        role: 'assistant',
        content: [],
        usage: usage && { input_tokens: usage[0], output_tokens: 1 },
      },
    },
    { type: 'ping' },
    ...block(
      0,
      { type: 'text', text: '' },
      text.map((each) => ({ type: 'text_delta', text: each })),
    ),
    ...calls.flatMap(([name, json], index) =>
      block(
        index + 1,
        { type: 'tool_use', id: `toolu_${index}`, name, input: {} },
        halves(json).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      ),
    ),
    {
      type: 'message_delta',
      delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' },
      usage: usage && { output_tokens: usage[1] },
    },
    { type: 'message_stop' },
  ];
  return events.map((event) => `event: ${event.type}\r\ndata: ${JSON.stringify(event)}\r\n\r\n`);
}

export const EVENTS = { openai, anthropic };

export class FakeModel extends LocalServer {
  /** Each request takes the next. */
  script: (Turn | ((response: ServerResponse) => unknown))[] = [];
  /** Small, so that events and characters are split. */
  chunkBytes = 7;

  constructor() {
    super(async ({ url }, response) => {
      const turn = this.script.shift() ?? { text: ['All right.'] };
      if (typeof turn === 'function') return turn(response);
      const bytes = Buffer.from(EVENTS[url.endsWith('/messages') ? 'anthropic' : 'openai'](turn).join(''));
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (let at = 0; at < bytes.length; at += this.chunkBytes) {
        response.write(bytes.subarray(at, at + this.chunkBytes));
        await setImmediate();
      }
      return response.end();
    });
  }

  get lastBody(): string {
    return this.seen.at(-1)?.body.toString() ?? '';
  }
}
