import { readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { finished } from 'node:stream/promises';
import staticFiles from '@fastify/static';
import websocket from '@fastify/websocket';
import {
  approval,
  MAX_BODY_BYTES,
  MAX_SOCKET_MESSAGE_BYTES,
  passphrase,
  routes,
  SaysoError,
  type ErrorCode,
  type Route,
  type RouteHandlers,
} from '@sayso/protocol';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyRequest } from 'fastify';
import { failureOf } from '@sayso/protocol/failure';
import type { Doorkeeper, Safety } from '@sayso/notebook';
import type { HostAnnex } from './annex.ts';
import { allowSlowBody, fenceApi, fenceEverything, REQUEST_MS } from './fence.ts';
import { PageSocket } from './socket.ts';
import type { Watchers } from './watchers.ts';
import { FORGET_HEADER } from '../safety/forget-header.ts';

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

/** zod checks every body, so Fastify's own compilers are left out of the build. */
function noSchemas(): never {
  throw new Error('No route has a JSON schema.');
}

function badRequest(): SaysoError {
  return new SaysoError('bad_request', 'The request is not valid.');
}

/** Fastify's own refusals can quote the body, so they are replaced. */
function asOurs(error: FastifyError): unknown {
  if (error.statusCode === 413) return new SaysoError('too_large', 'The request is too large.');
  return error.statusCode !== undefined && error.statusCode < 500 ? badRequest() : error;
}

function bearerOf({ headers }: FastifyRequest): string {
  return headers.authorization?.replace(/^Bearer /, '') ?? '';
}

function serveRoutes(api: FastifyInstance, handlers: RouteHandlers): void {
  for (const route of Object.keys(routes) as Route[]) {
    api.post(route, (request, reply): Promise<unknown> => {
      const body = routes[route].safeParse(request.body);
      if (!body.success) throw badRequest();
      if (route === '/safety/forget') reply.header(...FORGET_HEADER);
      return handlers[route](body.data as never, bearerOf(request));
    });
  }
}

/** The body is the backup file, of any size, so its passphrase comes in a header. */
function serveRestore(api: FastifyInstance, { doorkeeper, safety }: AppOptions): void {
  api.addContentTypeParser('application/octet-stream', (_request, _body, done) => done(null));
  api.post('/vault/restore', async (request) => {
    doorkeeper.requireLink(bearerOf(request));

    const typed = passphrase.safeParse(
      new URLSearchParams(String(request.headers['x-backup'])).get('passphrase'),
    );
    if (!typed.success) throw badRequest();
    allowSlowBody(request);
    // A browser reports only a broken connection unless the whole upload is taken.
    const file = request.raw.iterator({ destroyOnReturn: false }) as AsyncIterableIterator<Uint8Array>;
    await safety.restore(file, typed.data).finally(async () => {
      await file.return?.();
      await finished(request.raw.resume()).catch(() => undefined);
    });

    return {};
  });
}

export interface AppOptions {
  readonly doorkeeper: Doorkeeper<HostAnnex>;
  readonly watchers: Watchers;
  readonly handlers: RouteHandlers;
  readonly safety: Safety;
  readonly port: number;
  readonly pwaFolder: string;
  readonly isEphemeral: () => boolean;
}

export async function buildApp(options: AppOptions): Promise<FastifyInstance> {
  const { doorkeeper, watchers, handlers, port, pwaFolder, isEphemeral } = options;
  const app = Fastify({
    bodyLimit: MAX_BODY_BYTES,
    http: { headersTimeout: REQUEST_MS, connectionsCheckingInterval: 1000 },
    forceCloseConnections: true,
    schemaController: { compilersFactory: { buildValidator: noSchemas, buildSerializer: noSchemas } },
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

  // The mark is how the page knows that it has a host, also when it comes from its cache and the host is stopped.
  for (const path of ['/', '/index.html']) {
    app.get(path, async (_request, reply) =>
      reply
        .type('text/html; charset=utf-8')
        .send((await readFile(join(pwaFolder, 'index.html'), 'utf8')).replace('<html', '<html data-hosted')),
    );
  }
  await app.register(staticFiles, {
    root: pwaFolder,
    index: false,
    cacheControl: false,
    dotfiles: 'ignore',
    setHeaders(reply, path) {
      // Built files carry their hash in their names. The page keeps the models in a cache of its own.
      if (!isEphemeral() && relative(pwaFolder, path).startsWith(`assets${sep}`))
        reply.header('cache-control', 'max-age=31536000, immutable');
    },
  });

  await app.register((api, _options, done) => {
    fenceApi(api, port);
    serveRoutes(api, handlers);
    serveRestore(api, options);
    api.post<{ Params: { id: string } }>('/approvals/:id', async (request) => {
      const parsed = approval.safeParse(request.body);
      if (!parsed.success) throw badRequest();
      const { open } = doorkeeper;
      // The token says only which page is answering. The assertion is what approves.
      const session = open?.sessionOf(bearerOf(request));
      if (!open || !session?.connection) throw new SaysoError('locked');
      await open.annex.approve(request.params.id, session, parsed.data);
      return {};
    });
    api.get('/watch', { websocket: true }, (socket) => watchers.add(socket));
    api.get('/socket', { websocket: true }, (socket) => {
      new PageSocket(socket, doorkeeper).serve();
    });
    done();
  });
  return app;
}
