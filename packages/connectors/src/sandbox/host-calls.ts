import { SaysoError } from '@sayso/protocol/errors';
import { messageText, type Blocks } from './blocks.ts';
import { MAX_HOST_CALLS, type HostCall } from './contract.ts';
import { checkMessageSize, guestFailed } from './failures.ts';
import type { HostFunctions } from './kernel.ts';
import { MAX_HOST_BYTES } from './limits.ts';

/** Blocks until the host has answered. */
export type CallHost = (name: HostCall, request: string) => string;

const REQUEST = "connector's request";
const ANSWER = 'answer to the connector';

interface HttpAnswer {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: string;
}

/** The imports that reach the host: ours in `user`, and in `env` Extism's own names for some of them. */
export function hostCalls(
  blocks: Blocks,
  wired: ReadonlySet<HostCall>,
  callHost: CallHost,
): { user: HostFunctions; env: HostFunctions } {
  const call = rationed(callHost);
  const read = (address: bigint): string => messageText(REQUEST, blocks.bytes(address));
  const exchange = (name: HostCall, request: object): unknown =>
    JSON.parse(call(name, JSON.stringify(request)));

  const user: HostFunctions = {};
  for (const name of wired) user[name] = (request: bigint) => blocks.store(ANSWER, call(name, read(request)));

  const env: HostFunctions = {};
  if (wired.has('http')) {
    let last: HttpAnswer | undefined;
    env.http_request = (request: bigint, body: bigint) => {
      const sent = { ...parseHttpRequest(read(request)), body: body === 0n ? undefined : read(body) };
      last = exchange('http', sent) as HttpAnswer;
      return blocks.store(ANSWER, last.body);
    };
    env.http_status_code = () => last?.status ?? 0;
    env.http_headers = () => (last ? blocks.store(ANSWER, JSON.stringify(last.headers)) : 0n);
  }
  if (wired.has('state_get')) {
    env.var_get = (key: bigint) => {
      const { value } = exchange('state_get', { key: read(key) }) as { value: string | null };
      return value === null ? 0n : blocks.store(ANSWER, value);
    };
  }
  if (wired.has('state_set')) {
    env.var_set = (key: bigint, value: bigint) => {
      exchange('state_set', { key: read(key), value: value === 0n ? null : read(value) });
    };
  }
  return { user, env };
}

function rationed(callHost: CallHost): CallHost {
  const encoder = new TextEncoder();
  let calls = 0;
  let totalBytes = 0;
  function count(what: string, message: string): string {
    const bytes = encoder.encode(message).length;
    checkMessageSize(what, bytes);
    totalBytes += bytes;
    if (totalBytes > MAX_HOST_BYTES)
      throw new SaysoError(
        'over_output',
        `The connector's host calls are over the limit of ${MAX_HOST_BYTES / 2 ** 20} MB in all.`,
      );
    return message;
  }
  return (name, request) => {
    if (++calls > MAX_HOST_CALLS)
      throw new SaysoError('over_output', `The connector is over the limit of ${MAX_HOST_CALLS} host calls.`);
    return count(ANSWER, callHost(name, count(REQUEST, request)));
  };
}

/** Only reshapes it. The host judges the fields, as it does those of a direct `http` call. */
function parseHttpRequest(text: string): object {
  try {
    // Older kits say `header`.
    const { method, url, headers, header } = JSON.parse(text) as Record<string, unknown>;
    return {
      method: typeof method === 'string' ? method.toUpperCase() : (method ?? 'GET'),
      url,
      headers: headers ?? header ?? {},
    };
  } catch {
    throw guestFailed("The connector's HTTP request is not a JSON object.");
  }
}
