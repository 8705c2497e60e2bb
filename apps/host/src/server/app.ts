import { relative, sep } from 'node:path';
import staticFiles from '@fastify/static';
import websocket from '@fastify/websocket';
import {
  approval,
  MAX_BODY_BYTES,
  MAX_SOCKET_MESSAGE_BYTES,
  routes,
  SaysoError,
  type ErrorCode,
  type Route,
  type RouteBody,
  type RouteResults,
} from '@sayso/protocol';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { failureOf } from '../failure.ts';
import type { Doorkeeper } from './doorkeeper.ts';
import { fenceApi, fenceEverything } from './fence.ts';
import { PageSocket } from './socket.ts';

const REQUEST_MS = 10_000;

const STATUS: Partial<Record<ErrorCode, number>> = {
  bad_request: 400,
  short_passphrase: 400,
  locked: 401,
  wrong_passphrase: 401,
  bad_assertion: 403,
  bad_link: 403,
  denied: 403,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  slow_down: 429,
  disk_failed: 500,
  internal: 500,
  busy: 503,
  disk_full: 507,
};

function badRequest(): SaysoError {
  return new SaysoError('bad_request', 'The request is not valid.');
}

/** Fastify's own refusals can quote the body, so they are replaced. */
function asOurs(error: FastifyError): unknown {
  if (error.statusCode === 413) return new SaysoError('too_large', 'The request is too large.');
  return error.statusCode !== undefined && error.statusCode < 500 ? badRequest() : error;
}

function post<R extends Route>(
  api: FastifyInstance,
  route: R,
  handle: (body: RouteBody<R>) => Promise<RouteResults[R]>,
): void {
  api.post(route, (request): Promise<unknown> => {
    const body = routes[route].safeParse(request.body);
    if (!body.success) throw badRequest();
    return handle(body.data as RouteBody<R>);
  });
}

export interface AppOptions {
  readonly doorkeeper: Doorkeeper;
  readonly port: number;
  readonly pwaFolder: string;
}

export async function buildApp({ doorkeeper, port, pwaFolder }: AppOptions): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_MS,
    http: { connectionsCheckingInterval: 1000 },
    forceCloseConnections: true,
  });
  app.removeContentTypeParser('text/plain');
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const failure = failureOf(asOurs(error));
    if (failure.retryAfterSeconds) reply.header('retry-after', failure.retryAfterSeconds);
    return reply.status(STATUS[failure.code] ?? 409).send(failure);
  });

  await app.register(websocket, { options: { maxPayload: MAX_SOCKET_MESSAGE_BYTES } });
  fenceEverything(app, port);
  app.setNotFoundHandler(() => {
    throw new SaysoError('not_found', 'Not found.');
  });

  await app.register(staticFiles, {
    root: pwaFolder,
    cacheControl: false,
    dotfiles: 'ignore',
    setHeaders(reply, path) {
      // Built files carry their hash in their names. The page keeps the models in a cache of its own.
      if (relative(pwaFolder, path).startsWith(`assets${sep}`))
        reply.header('cache-control', 'max-age=31536000, immutable');
    },
  });

  await app.register((api, _options, done) => {
    fenceApi(api, port);
    post(api, '/vault/status', ({ link }) => doorkeeper.status(link));
    post(api, '/vault/create', ({ passphrase, link }) => doorkeeper.create(passphrase, link));
    post(api, '/vault/unlock', ({ passphrase }) => doorkeeper.unlock(passphrase));
    post(api, '/vault/lock', () => doorkeeper.lock().then(() => ({})));
    api.post<{ Params: { id: string } }>('/approvals/:id', async ({ headers, params, body }) => {
      const parsed = approval.safeParse(body);
      if (!parsed.success) throw badRequest();
      if (!doorkeeper.open) throw new SaysoError('locked');
      await doorkeeper.open.approve(
        headers.authorization?.replace(/^Bearer /, '') ?? '',
        params.id,
        parsed.data,
      );
      return {};
    });
    api.get('/socket', { websocket: true }, (socket) => {
      new PageSocket(socket, doorkeeper).serve();
    });
    done();
  });
  return app;
}
