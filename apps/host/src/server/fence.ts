import { SaysoError } from '@sayso/protocol';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { PAGE_HEADERS } from '@sayso/protocol/page-headers';

const LOOPBACK_PEERS = new Set(['127.0.0.1', '::1']);
const MAX_API_REQUESTS = 32;

/** The time to send a request's headers, and again its body. */
export const REQUEST_MS = 10_000;
const deadlines = new WeakMap<FastifyRequest, NodeJS.Timeout>();

const HEADERS = { ...PAGE_HEADERS, 'cache-control': 'no-store' };

export function originOf(port: number): string {
  return new URL(`http://localhost:${port}`).origin;
}

function forbidden(): SaysoError {
  return new SaysoError('forbidden', 'Refused.');
}

/** Chromium sends no Sec-Fetch-Site with a WebSocket, so its absence cannot be refused. */
function isFromOurPage({ headers }: FastifyRequest): boolean {
  return (headers['sec-fetch-site'] ?? 'same-origin') === 'same-origin';
}

/** Node's own limit cannot be lifted for one request. */
function limitBodyTime(request: FastifyRequest): void {
  if (request.raw.complete || request.ws) return;
  const deadline = setTimeout(() => request.raw.complete || request.socket.destroy(), REQUEST_MS).unref();
  request.raw.once('close', () => clearTimeout(deadline));
  deadlines.set(request, deadline);
}

export function allowSlowBody(request: FastifyRequest): void {
  clearTimeout(deadlines.get(request));
}

/** For every request and upgrade. The Host check is what stops DNS rebinding. */
export function fenceEverything(app: FastifyInstance, port: number): void {
  const origin = originOf(port);
  const hostOf = (name: string): string => new URL(`http://${name}:${port}`).host;
  const trusted = hostOf('localhost');
  const aliases = ['127.0.0.1', '[::1]'].map(hostOf);

  app.addHook('onRequest', async (request, reply) => {
    reply.headers(HEADERS);
    limitBodyTime(request);
    const { host = '', 'sec-fetch-dest': destination, 'sec-fetch-site': site } = request.headers;
    if (!LOOPBACK_PEERS.has(request.socket.remoteAddress ?? '')) throw forbidden();
    // Another site may link to the app, but may not load a file to learn that it is here.
    if (!isFromOurPage(request) && site !== 'none' && destination !== 'document') throw forbidden();
    if (host === trusted) return undefined;
    // Passkeys and storage belong to the name, so an address is sent there.
    if (request.method === 'GET' && aliases.includes(host)) return reply.redirect(`${origin}/`);
    throw forbidden();
  });
}

/** For the routes that do something. */
export function fenceApi(api: FastifyInstance, port: number): void {
  const origin = originOf(port);
  let inProgress = 0;

  api.addHook('onRequest', (request, reply, done) => {
    if (request.headers.origin !== origin || !isFromOurPage(request)) throw forbidden();
    if (inProgress >= MAX_API_REQUESTS) throw new SaysoError('busy', 'Sayso is busy. Try again.', 1);
    inProgress++;
    // A socket holds its slot for as long as it is open.
    (request.ws ? request.socket : reply.raw).once('close', () => inProgress--);
    done();
  });
}
