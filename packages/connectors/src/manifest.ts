import { spellHost } from '@sayso/policy/capabilities';
import {
  isObject,
  parseJson,
  SaysoError,
  type ConnectorFacts,
  type Json,
  type JsonObject,
} from '@sayso/protocol';
import { parseToml } from '@sayso/protocol/toml';
import * as z from 'zod';
import { propertiesOf } from './input.ts';

export const name = z
  .string('must be in quotes')
  .regex(
    /^(?!.*__)[A-Za-z]([\w-]{0,29}[A-Za-z0-9])?$/,
    'must be up to 31 plain letters, digits, dashes and single underscores',
  );

/** The same text however an editor composed its accents. */
const words = (most: number): z.ZodString =>
  z
    .string('must be in quotes')
    .normalize('NFC')
    .min(1, 'must not be empty')
    .max(most, `must be at most ${most} characters`);

const host = z
  .string('must be in quotes')
  .refine(
    spellHost,
    'must be one exact host, such as "example.org" or "localhost:8080", with no scheme, path or wildcard',
  );

export const path = z
  .string('must be in quotes')
  .max(1000)
  .regex(
    /^(?!.*[*\0])(?!.*[\\/]\.\.([\\/]|$))(~$|~?\/|[A-Za-z]:[\\/])/s,
    'must be a full path, or start with ~/, with no .. or wildcard',
  );

const capability = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ type: z.enum(['NetworkOutbound', 'BrowserNavigate']), host }),
    z.strictObject({ type: z.enum(['FilesystemRead', 'FilesystemWrite']), path }),
    z.strictObject({ type: z.literal('KeychainRead'), key: name, host }),
    z.strictObject({ type: z.literal('ShellExec') }),
  ],
  'must be NetworkOutbound, FilesystemRead, FilesystemWrite, KeychainRead, BrowserNavigate or ShellExec',
);

export const jsonTable = z.record(
  z.string(),
  z.json('must be plain data, with no dates'),
  'must be a table',
) as z.ZodType<JsonObject>;

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

/** A type that nothing has would refuse every input. */
const inputSchema = jsonTable.superRefine((schema, context) => {
  const check = (part: Json, path: string[]): void => {
    const types = isObject(part) ? [part.type ?? []].flat() : [];
    if (types.every((type) => typeof type === 'string' && TYPES.includes(type))) return;
    const message = `must be one of ${TYPES.join(', ')}, in lower case`;
    context.addIssue({ code: 'custom', path: [...path, 'type'], message });
  };
  check(schema, []);
  for (const [key, property] of Object.entries(propertiesOf(schema))) check(property, ['properties', key]);
});

const action = z.strictObject({
  name,
  description: words(500),
  input_schema: z
    .preprocess((value) => (typeof value === 'string' ? (parseJson(value) ?? value) : value), inputSchema)
    .optional(),
  read_only: z.boolean('must be true or false, without quotes').optional(),
});

export function isDistinct(names: readonly (string | undefined)[]): boolean {
  const given = names.filter((each) => each !== undefined);
  return new Set(given).size === given.length;
}

const hex = (bytes: number): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`), 'is not as "sayso connector sign" writes it')
    .optional();

export const manifestSchema = z.strictObject({
  name,
  version: words(30),
  author: words(100),
  description: words(500),
  actions: z
    .array(action, 'must be one or more [[actions]] tables')
    .min(1)
    .max(24)
    .refine((all) => isDistinct(all.map((each) => each.name)), 'must each have a different name'),
  capabilities: z
    .array(capability, 'must be [[capabilities]] tables')
    .max(16)
    .refine(
      (all) => isDistinct(all.map((each) => ('key' in each ? each.key : undefined))),
      'must each name a different key',
    )
    .optional(),
  wasm_sha256: hex(32),
  author_key: hex(32),
  signature: hex(64),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function parseManifest(text: string): Manifest {
  return parseToml(
    text,
    manifestSchema,
    (line, problem) =>
      new SaysoError('bad_manifest', `manifest.toml${line ? `, line ${line}` : ''}: ${problem}`),
  );
}

export function factsOf(manifest: Manifest, builtIn?: ConnectorFacts['builtIn']): ConnectorFacts {
  const {
    name,
    version,
    author,
    description,
    capabilities = [],
    author_key = '',
    wasm_sha256 = '',
    signature = '',
  } = manifest;
  const actions = manifest.actions.map((each) => ({
    name: each.name,
    description: each.description,
    isReadOnly: each.read_only ?? false,
  }));
  return {
    name,
    version,
    author,
    description,
    actions,
    capabilities,
    authorKey: author_key,
    sha256: wasm_sha256,
    signature,
    builtIn,
  };
}
