import { LocalServer } from '../../support/local-server.ts';

const textOf = ({ content }): string =>
  typeof content === 'string' ? content : (content ?? []).map(({ text }) => text ?? '').join('');

/** Stands in for DeepSeek. Given a prompt from `script`, it makes that one tool call and keeps what came back. */
export class ScriptedModel extends LocalServer {
  readonly #calls = new Map<string, { name: string; input: object; resolve(result: string): void }>();

  constructor() {
    super(({ body }, response) => {
      const [delta, finish_reason] = this.#reply(JSON.parse(body.toString()));
      const chunks = [{ delta: { role: 'assistant', ...delta } }, { delta: {}, finish_reason }];
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const chunk of chunks)
        response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...chunk }] })}\n\n`);
      response.end('data: [DONE]\n\n');
    });
  }

  script(name: string, input: object): { prompt: string; result: Promise<string> } {
    const id = `call_${this.#calls.size}_`;
    const result = new Promise<string>((resolve) => this.#calls.set(id, { name, input, resolve }));
    return { prompt: `Make ${id}`, result };
  }

  #reply({ tools, messages }): [object, string] {
    const prompts = messages.filter(({ role }) => role === 'user').map(textOf);
    const id = prompts
      .join('\n')
      .match(/(?<=Make )call_\d+_/g)
      ?.at(-1);
    const call = this.#calls.get(id);
    const result = messages.find((message) => message.tool_call_id === id && message.role === 'tool');
    if (result) call?.resolve(textOf(result));
    // A request without tools asks for a title.
    if (!tools || !call || result) return [{ content: 'Done' }, 'stop'];
    const called = { name: call.name, arguments: JSON.stringify(call.input) };
    return [{ tool_calls: [{ index: 0, id, type: 'function', function: called }] }, 'tool_calls'];
  }
}
