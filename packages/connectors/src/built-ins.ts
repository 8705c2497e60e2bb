import {
  SaysoError,
  type CallInput,
  type Capability,
  type Json,
  type JsonObject,
  type Template,
} from '@sayso/protocol';
import { isLocalHost } from '@sayso/policy/capabilities';
import type { Manifest } from './manifest.ts';
import type { HostCall } from './sandbox/contract.ts';

/** All that a built-in can do: the same calls as any guest, under the same checks, and two for notes. */
export interface Tools {
  call(name: HostCall, request: object): Promise<Json>;
  readNotes(tag: string): Promise<Json>;
  addNote(text: string): Promise<Json>;
}

interface BuiltInAction {
  readonly description: string;
  readonly isReadOnly?: boolean;
  readonly required?: JsonObject;
  readonly optional?: JsonObject;
  /** The input has been checked against the two above. */
  run(input: Record<string, string | undefined>, target: string, tools: Tools): Promise<Json>;
}

interface BuiltIn {
  readonly description: string;
  capabilities(target: string, mayWrite: boolean): Capability[];
  readonly actions: Record<string, BuiltInAction>;
}

const TEXT = { type: 'string' };
const URL_PATH = { type: 'string', format: 'uri-reference', description: 'Such as /news?page=2' };

function addressOf(typed: string): URL {
  const bare = URL.parse(`https://${typed}`);
  const url = typed.includes('://')
    ? URL.parse(typed)
    : bare && isLocalHost(bare.host)
      ? URL.parse(`http://${typed}`)
      : bare;
  if (!url) throw new SaysoError('bad_input', 'That is not a web address.');
  return url;
}

const hostFor =
  (type: 'NetworkOutbound' | 'BrowserNavigate') =>
  (target: string): Capability[] => {
    const { hostname, host, protocol, port } = addressOf(target);
    return [{ type, host: protocol === 'http:' && !port ? `${hostname}:80` : host }];
  };

const within = (target: string, path = ''): string => URL.parse(path, addressOf(target).href)?.href ?? '';

/** "Sent" must mean that the server took it. */
async function succeeding(request: Promise<Json>): Promise<Json> {
  const answer = (await request) as { status: number };
  if (answer.status >= 300)
    throw new SaysoError(
      'request_failed',
      `The server ${answer.status < 400 ? 'pointed somewhere else. Check the address' : 'refused it'} (status ${answer.status}).`,
    );
  return answer;
}

const sender = (description: string, bodyOf: (text: string) => object): BuiltIn => ({
  description,
  capabilities: hostFor('NetworkOutbound'),
  actions: {
    send: {
      description: 'Sends a message.',
      required: { text: TEXT },
      run: async ({ text = '' }, target, tools) => {
        const { status } = (await succeeding(
          tools.call('http', { url: within(target), method: 'POST', ...bodyOf(text) }),
        )) as { status: number };
        return { status };
      },
    },
  },
});

export const BUILT_INS: Record<Template, BuiltIn> = {
  ntfy: sender('Sends a message to one ntfy topic.', (body) => ({ body })),
  webhook: sender('Posts a message, as JSON, to one address.', (text) => ({ json: { text } })),
  http: {
    description: 'Talks to one website or API.',
    capabilities: hostFor('NetworkOutbound'),
    actions: {
      get: {
        description: 'Fetches a page, JSON or a feed.',
        isReadOnly: true,
        optional: { path: URL_PATH, parse: { type: 'string', enum: ['json', 'feed'] } },
        run: ({ path, parse }, target, tools) =>
          succeeding(tools.call('http', { url: within(target, path), parse })),
      },
      request: {
        description: 'Sends JSON.',
        required: { method: { type: 'string', enum: ['POST', 'PUT', 'PATCH', 'DELETE'] } },
        optional: { path: URL_PATH, json: { type: 'object' }, headers: { type: 'object' } },
        run: ({ method, path, json, headers }, target, tools) =>
          succeeding(tools.call('http', { url: within(target, path), method, json, headers })),
      },
    },
  },
  files: {
    description: 'Works with the text files in one folder.',
    capabilities: (path, mayWrite) => [
      { type: 'FilesystemRead', path },
      ...(mayWrite ? [{ type: 'FilesystemWrite', path } as const] : []),
    ],
    actions: {
      list: {
        description: 'Lists a folder.',
        isReadOnly: true,
        optional: { path: TEXT },
        run: ({ path = '.' }, _target, tools) => tools.call('list_folder', { path }),
      },
      read: {
        description: 'Reads a text file.',
        isReadOnly: true,
        required: { path: TEXT },
        run: ({ path }, _target, tools) => tools.call('read_file', { path }),
      },
      write: {
        description: 'Writes a text file.',
        required: { path: TEXT, text: TEXT },
        optional: { append: { type: 'boolean' } },
        run: (input, _target, tools) => tools.call('write_file', input),
      },
    },
  },
  notes: {
    description: 'Reads the notes that you share by giving them one tag, and adds new notes.',
    capabilities: () => [],
    actions: {
      read: {
        description: 'Reads the newest shared notes.',
        isReadOnly: true,
        run: (_input, tag, tools) => tools.readNotes(tag),
      },
      add: {
        description: 'Adds a new note.',
        required: { text: TEXT },
        run: ({ text = '' }, _tag, tools) => tools.addNote(text),
      },
    },
  },
  browser: {
    description: 'Opens pages of one website in your browser.',
    capabilities: hostFor('BrowserNavigate'),
    actions: {
      open: {
        description: 'Opens a page.',
        optional: { path: URL_PATH },
        run: ({ path }, target, tools) => tools.call('open_page', { url: within(target, path) }),
      },
    },
  },
  shell: {
    description: 'Runs commands, each with its own approval.',
    capabilities: () => [{ type: 'ShellExec' }],
    actions: {
      run: {
        description: 'Runs one program with its arguments. No shell reads them.',
        required: { argv: { type: 'array', items: TEXT } },
        optional: { folder: TEXT },
        run: (input, _target, tools) => tools.call('run_command', input),
      },
    },
  },
};

export const BUILT_IN_KEY = 'token';

/** It still has to pass the manifest's own schema. */
export function manifestOf({
  template,
  name,
  target,
  key,
  mayWrite,
}: CallInput<'connectors.addBuiltIn'>): Manifest {
  const { description, actions } = BUILT_INS[template];
  if (target === '' && template !== 'shell')
    throw new SaysoError('bad_input', 'It needs an address, a folder or a tag.');
  const capabilities = BUILT_INS[template].capabilities(target, mayWrite);
  const [first] = capabilities;
  if (key !== '' && first?.type === 'NetworkOutbound')
    capabilities.push({ type: 'KeychainRead', key: BUILT_IN_KEY, host: first.host });
  return {
    name,
    version: '1',
    author: 'Sayso',
    description,
    capabilities,
    actions: Object.entries(actions)
      .filter(([action]) => template !== 'files' || action !== 'write' || mayWrite)
      .map(([action, { description, isReadOnly = false, required = {}, optional }]) => ({
        name: action,
        description,
        read_only: isReadOnly,
        input_schema: {
          type: 'object',
          properties: { ...required, ...optional },
          required: Object.keys(required),
        },
      })),
  };
}
