import { capabilitiesOf, hostOf, notPermitted, permittedUrl, spellHost } from '@sayso/policy/capabilities';
import { parseJson, SaysoError, type Capability, type RequestEffect } from '@sayso/protocol';
import * as z from 'zod';
import { HOST_CALLS, type HostCall } from './sandbox/contract.ts';

const text = z.string().regex(/^[^\p{Surrogate}]*$/u);
const line = z
  .string()
  .max(4000)
  .regex(/^[^\0\p{Surrogate}]*$/u);
const headerName = z
  .string()
  .regex(/^[\w-]{1,64}$/)
  .toLowerCase();

const REQUESTS = {
  http: z.object({
    url: z.string().max(16_000),
    method: z
      .string()
      .toUpperCase()
      .pipe(z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE']))
      .default('GET'),
    headers: z
      .record(
        headerName,
        z
          .string()
          .max(4000)
          .regex(/^[ -~]*$/),
      )
      .default({}),
    body: text.nullish(),
    json: z.unknown().optional(),
    parse: z.enum(['json', 'feed']).optional(),
    keyHeader: headerName.default('authorization'),
  }),
  read_file: z.object({ path: line }),
  list_folder: z.object({ path: line }),
  write_file: z.object({ path: line, text, append: z.boolean().default(false) }),
  open_page: z.object({ url: line }),
  run_command: z.object({ argv: z.array(line).min(1).max(200), folder: line.optional() }),
  state_get: z.object({ key: line }),
  state_set: z.object({ key: line, value: z.string().nullable() }),
} satisfies Record<HostCall, z.ZodType>;

export type HostRequest<C extends HostCall> = z.infer<(typeof REQUESTS)[C]>;

const NEEDS: Partial<Record<HostCall, Capability['type']>> = {
  http: 'NetworkOutbound',
  read_file: 'FilesystemRead',
  list_folder: 'FilesystemRead',
  write_file: 'FilesystemWrite',
  open_page: 'BrowserNavigate',
  run_command: 'ShellExec',
};

export function wiredFor(capabilities: readonly Capability[]): Set<HostCall> {
  return new Set(
    HOST_CALLS.filter((call) => !NEEDS[call] || capabilities.some(({ type }) => type === NEEDS[call])),
  );
}

export function readRequest<C extends HostCall>(call: C, json: string): HostRequest<C> {
  const { data, error } = REQUESTS[call].safeParse(parseJson(json));
  if (error)
    throw new SaysoError(
      'bad_input',
      `Its ${call} call is not valid, at "${String(error.issues[0]?.path[0] ?? '')}".`,
    );
  return data as HostRequest<C>;
}

/** These choose another site or request, or another method, behind the one that is shown. */
const HOST_ONLY_HEADERS =
  /^(host|connection|content-length|transfer-encoding|te|trailer|upgrade|expect|keep-alive|accept-encoding|proxy-.*|forwarded|x-forwarded-.*|x-.*method.*|x-(original|rewrite)-url)$/;

/** A server could send a key in any other header back in pieces, as a range or a redirect. */
const KEY_HEADERS = /^[\w-]*(auth|key|token)[\w-]*$/;

/** Exactly what would be sent. Throws unless the capabilities allow it. */
export function requestEffectOf(
  request: HostRequest<'http'>,
  capabilities: readonly Capability[],
  ownPort: string,
  mayHoldPrivateData: boolean,
): RequestEffect {
  const { method, json, keyHeader } = request;
  const url = permittedUrl(capabilities, 'NetworkOutbound', request.url, ownPort);
  url.hash = '';
  const headers =
    json === undefined ? request.headers : { 'content-type': 'application/json', ...request.headers };
  const body = json === undefined ? (request.body ?? '') : JSON.stringify(json);
  const refused =
    Object.keys(headers).find((name) => HOST_ONLY_HEADERS.test(name)) ??
    (KEY_HEADERS.test(keyHeader) && !HOST_ONLY_HEADERS.test(keyHeader) ? undefined : keyHeader);
  if (refused) throw notPermitted(`the header ${refused} is not its to set`);
  if (body !== '' && (method === 'GET' || method === 'HEAD')) throw notPermitted(`a ${method} has no body`);
  const key = capabilitiesOf(capabilities, 'KeychainRead').find(
    ({ host }) => spellHost(host) === hostOf(url),
  )?.key;
  if (key && 'range' in headers) throw notPermitted('a request with a key cannot ask for a range');
  return {
    type: 'request',
    method,
    url: url.href,
    headers,
    body,
    credential: key ? { key, header: keyHeader } : undefined,
    mayHoldPrivateData,
  };
}

export function rootsOf(
  capabilities: readonly Capability[],
  type: 'FilesystemRead' | 'FilesystemWrite',
): string[] {
  return capabilitiesOf(capabilities, type).map(({ path }) => path);
}
