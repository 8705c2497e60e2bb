// The only module that connects to anything outside the host.
import { lookup as systemLookup } from 'node:dns';
import { on, once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { connect as connectTcp, isIP, type LookupFunction, type Socket } from 'node:net';
import { connect as connectTls, createSecureContext, type SecureContext } from 'node:tls';
import { consuming, type Secret } from '@sayso/crypto';
import { OUTBOUND_KINDS, redeem, type Grant } from '@sayso/policy';
import {
  isLoopback,
  SaysoError,
  hasCode,
  type ConnectorDeed,
  type Destination,
  type OutboundDeed,
} from '@sayso/protocol';
import { Hangup, type Connect, type ProviderSocket } from '@sayso/voice/qwen/index';
import { SocksClient } from 'socks';
import { WebSocket } from 'ws';
import type { PostSpeech } from '@sayso/voice/speech-server';
import type { World } from '@sayso/connectors';
import { notPermitted } from '@sayso/policy/capabilities';
import { isPublicAddress } from './public-addresses.ts';
import { withoutSecret } from '@sayso/policy/scrub';
import type { PostToModel } from '@sayso/assistant';
import { textOfAnswer } from '@sayso/connectors/charset';

const MAX_FRAME_BYTES = 1024 * 1024;
const MAX_UNREAD_FRAMES = 16;
const MAX_REFUSAL_BYTES = 2000;
const MAX_ANSWER_BYTES = 2 * 1024 * 1024;
/** A provider can take ten seconds to answer a close, and nothing waits for that. */
const GOODBYE_MS = 1000;

const CIPHERS = [
  'TLS_AES_256_GCM_SHA384',
  'TLS_CHACHA20_POLY1305_SHA256',
  'TLS_AES_128_GCM_SHA256',
  'ECDHE+AESGCM',
  'ECDHE+CHACHA20',
  '@SECLEVEL=2',
].join(':');

let tlsContext: SecureContext | undefined;

/** Stated here, so that no option or variable of Node's can lower it. */
function secureContext(): SecureContext {
  return createSecureContext({
    minVersion: 'TLSv1.2',
    ciphers: CIPHERS,
    ecdhCurve: 'X25519MLKEM768:X25519:P-256:P-384',
  });
}

/** `localhost` is never looked up, so no resolver can send it elsewhere. */
const loopbackOnly: LookupFunction = (_name, _options, done) => {
  done(null, [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ]);
};

function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}

/** Every socket is destroyed when `signal` aborts. */
async function dial(
  { url: address, proxy }: Pick<Destination, 'url' | 'proxy'>,
  signal: AbortSignal,
  lookup: LookupFunction | undefined,
): Promise<Socket> {
  const url = new URL(address);
  const isSecure = url.protocol === 'wss:' || url.protocol === 'https:';
  if (!isSecure && !isLoopback(url))
    throw new SaysoError('forbidden', 'Only this computer can be reached without TLS.');
  const destination = { host: bareHost(url), port: Number(url.port || (isSecure ? 443 : 80)) };
  const failing = (error: SaysoError) => (): never => {
    throw error;
  };

  const firstUrl = proxy ? new URL(proxy) : url;
  const first = proxy ? { host: bareHost(firstUrl), port: Number(firstUrl.port) } : destination;
  const tcp = connectTcp({
    ...first,
    signal,
    noDelay: true,
    autoSelectFamily: true,
    lookup: isLoopback(firstUrl) ? loopbackOnly : lookup,
  });
  tcp.on('error', () => undefined);
  const unreachable = proxy
    ? new SaysoError(
        'proxy_failed',
        'The proxy could not make the connection, and no direct one was tried. Check that it is running.',
      )
    : new SaysoError(
        'provider_unreachable',
        'The provider could not be reached. Check the connection, the region and the workspace.',
      );
  await once(tcp, 'connect').catch((error: unknown) =>
    failing(error instanceof SaysoError ? error : unreachable)(),
  );
  if (proxy) {
    // The proxy is given the name, so the look-up happens at its far end.
    const options = {
      proxy: { ...first, type: 5 },
      command: 'connect',
      destination,
      existing_socket: tcp,
    } as const;
    await SocksClient.createConnection(options).catch(failing(unreachable));
  }
  if (!isSecure) return tcp;

  const { host } = destination;
  const tls = connectTls({
    socket: tcp,
    host,
    servername: isIP(host) ? undefined : host,
    secureContext: (tlsContext ??= secureContext()),
    rejectUnauthorized: true,
  });
  tls.on('error', () => undefined);
  await once(tls, 'secureConnect', { signal }).catch(
    failing(
      new SaysoError(
        'provider_untrusted',
        'The connection could not be made secure, so nothing was sent. Check the clock, or try another network.',
      ),
    ),
  );
  return tls;
}

async function refusalIn(response: IncomingMessage): Promise<Hangup> {
  let words = '';
  try {
    for await (const chunk of response) if ((words += String(chunk)).length > MAX_REFUSAL_BYTES) break;
  } catch {
    // The status alone still says something.
  }
  return new Hangup(response.statusCode ?? 0, words);
}

function framesOf(socket: WebSocket): AsyncIterable<string> {
  // Listening starts now, since a frame can come in the same packet as the upgrade.
  const messages = on(socket, 'message', { close: ['close'], highWaterMark: MAX_UNREAD_FRAMES });
  let hangup = new Hangup(0, '');
  socket.once('close', (code, reason) => (hangup = new Hangup(code, reason.toString())));
  return (async function* () {
    try {
      for await (const [data, isBinary] of messages as AsyncIterable<[Buffer, boolean]>)
        yield isBinary ? '' : data.toString();
    } catch {
      // An oversized or malformed frame, which ends the connection like any other.
    }
    throw hangup;
  })();
}

async function upgrade(
  url: string,
  transport: Socket,
  key: Secret,
  signal: AbortSignal,
): Promise<ProviderSocket> {
  // SECURITY: a header must be a string. It is made only now, for a connection that is verified and granted.
  const authorization = key.expose((bytes) => `Bearer ${new TextDecoder().decode(bytes)}`);
  const socket = new WebSocket(url, {
    createConnection: () => transport,
    headers: { authorization },
    followRedirects: false,
    perMessageDeflate: false,
    maxPayload: MAX_FRAME_BYTES,
  });
  const frames = framesOf(socket);
  signal.addEventListener('abort', () => socket.close(1000));
  await new Promise((resolve, reject) => {
    socket.once('open', resolve);
    socket.on('error', () => reject(new Hangup(0, '')));
    socket.once('unexpected-response', (_request, response) => void refusalIn(response).then(reject));
  });
  // If a send fails, the frames end too, and they know why.
  return { frames, send: (frame) => new Promise((resolve) => socket.send(frame, () => resolve())) };
}

/** `lookup` replaces the system's resolver. */
export function outbound(
  resolveKey: (grant: Grant<OutboundDeed>) => Promise<Secret>,
  lookup?: LookupFunction,
): Connect {
  return async (grant, signal) => {
    const { action } = redeem(grant, OUTBOUND_KINDS, 'connection');
    return consuming(await resolveKey(grant), async (key) => {
      signal.throwIfAborted();
      const hangUp = new AbortController();
      let isOpen = false;
      signal.addEventListener('abort', () =>
        isOpen ? setTimeout(() => hangUp.abort(), GOODBYE_MS).unref() : hangUp.abort(),
      );
      const transport = await dial(action, hangUp.signal, lookup);
      signal.throwIfAborted();
      const socket = await upgrade(action.url, transport, key, signal);
      isOpen = true;
      return socket;
    });
  };
}

/** One request on one fresh connection, with no header that was not given. No redirect is followed. */
async function exchange(
  wanted: { method: string; url: string; proxy?: string; headers: Record<string, string>; body: Buffer },
  signal: AbortSignal,
  lookup?: LookupFunction,
): Promise<IncomingMessage> {
  const url = new URL(wanted.url);
  const { body } = wanted;
  const transport = await dial(wanted, signal, lookup);
  const outgoing = request({
    createConnection: () => transport,
    method: wanted.method,
    path: url.pathname + url.search,
    headers: { ...wanted.headers, host: url.host },
  });
  outgoing.on('error', () => undefined).end(body.length > 0 ? body : undefined);
  return ((await once(outgoing, 'response', { signal })) as [IncomingMessage])[0];
}

async function bodyOf(response: IncomingMessage, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((length += chunk.length) > limit)
      throw new SaysoError('request_failed', `The answer is longer than ${limit} bytes.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export const postSpeech: PostSpeech = async (grant, body, signal) => {
  const { server } = redeem(grant, 'speech_turn', 'connection').action;
  const form = new Response(body);
  const response = await exchange(
    {
      method: 'POST',
      url: server.url,
      headers: Object.fromEntries(form.headers),
      body: Buffer.from(await form.arrayBuffer()),
    },
    signal,
  );
  return {
    status: response.statusCode ?? 0,
    text: (await bodyOf(response, MAX_ANSWER_BYTES)).toString(),
  };
};

export const postToModel: PostToModel = async (grant, { headers, body }, signal) => {
  const { url, proxy } = redeem(grant, 'chat_call', 'connection').action;
  const response = await exchange(
    { method: 'POST', url, proxy, headers, body: Buffer.from(body) },
    signal,
  ).catch((error: unknown) => {
    throw hasCode(error, 'provider_unreachable')
      ? new SaysoError('model_unreachable', 'The model could not be reached.')
      : error;
  });
  response.on('error', () => undefined);
  return { status: response.statusCode ?? 0, retryAfter: response.headers['retry-after'], body: response };
};

/** The connection uses the very answer that was checked, so a second look-up cannot change it. */
function publicOnly(lookup: LookupFunction): LookupFunction {
  return (name, options, done) =>
    lookup(name, { ...options, all: true }, (error, found) => {
      const isPublic =
        !error && typeof found !== 'string' && found.every(({ address }) => isPublicAddress(address));
      if (isPublic) done(null, found);
      else done(error ?? notPermitted(`${name} resolves to a private address`), []);
    });
}

function headerFor(name: string, key: Secret): Record<string, string> {
  // SECURITY: a header must be a string. It is made only now, for a request that is granted.
  const text = key.expose((bytes) => new TextDecoder().decode(bytes));
  return { [name]: name === 'authorization' ? `Bearer ${text}` : text };
}

/** `lookup` replaces the system's resolver. */
export function connectorRequest(
  resolveKey: (grant: Grant<ConnectorDeed>) => Promise<Secret>,
  lookup: LookupFunction = systemLookup,
): World['request'] {
  return async (grant) => {
    const {
      action: { effect },
      signal,
    } = redeem(grant, 'connector', 'connection');
    if (effect?.type !== 'request') throw new SaysoError('forbidden', 'That was not approved.');
    const key = effect.credential && (await resolveKey(grant));
    try {
      const headers = { ...effect.headers, ...(key && headerFor(effect.credential.header, key)) };
      const response = await exchange(
        { ...effect, headers, body: Buffer.from(effect.body) },
        signal,
        publicOnly(lookup),
      );
      const clean = (text: string): string => (key ? withoutSecret(text, key) : text);
      const answered = Object.entries(response.headers).filter(([name]) => name !== 'set-cookie');
      return {
        status: response.statusCode ?? 0,
        headers: Object.fromEntries(answered.map(([name, value]) => [name, clean(String(value))])),
        body: clean(textOfAnswer(await bodyOf(response, MAX_ANSWER_BYTES), response.headers['content-type'])),
      };
    } catch (error) {
      signal.throwIfAborted();
      if (hasCode(error, 'not_permitted') || hasCode(error, 'request_failed')) throw error;
      const cause = hasCode(error, 'provider_untrusted')
        ? 'could not prove who it is'
        : 'could not be reached, or hung up';
      throw new SaysoError('request_failed', `${new URL(effect.url).host} ${cause}.`);
    } finally {
      key?.dispose();
    }
  };
}
