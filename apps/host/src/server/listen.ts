import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { SaysoError } from '@sayso/protocol';
import type { FastifyInstance } from 'fastify';
import { systemCodeOf } from '../adapters/disk-errors.ts';

const MAX_CONNECTIONS = 128;
const NO_IPV6 = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

function cannotHold(address: string, port: number, error: unknown): SaysoError {
  const code = systemCodeOf(error);
  const reason =
    code === 'EADDRINUSE' ? 'another program is using it' : `the system refused (${code ?? 'unknown'})`;
  return new SaysoError(
    'in_use',
    `Cannot hold port ${port} on ${address}: ${reason}. Do not type your passphrase at that address. Stop that program, or choose a port with --port.`,
  );
}

export async function isPortFree(port: number): Promise<boolean> {
  for (const host of ['127.0.0.1', '::1']) {
    const server = createServer().listen({ host, port });
    const isFree = await once(server, 'listening').then(
      () => true,
      (error: unknown) => NO_IPV6.includes(systemCodeOf(error) ?? ''),
    );
    server.close();
    if (!isFree) return false;
  }
  return true;
}

/** Holds the port on both loopback addresses, since whoever holds either one can pose as the app. */
export async function listenOnLoopback(app: FastifyInstance, port: number): Promise<void> {
  const sockets = new Set<Socket>();
  app.server.on('connection', (socket: Socket) => {
    if (sockets.size >= MAX_CONNECTIONS) socket.destroy();
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  const ipv6 = createServer({ noDelay: true }, (socket) => app.server.emit('connection', socket));
  app.addHook('preClose', (done) => {
    ipv6.close();
    for (const socket of sockets) socket.destroy();
    done();
  });

  await app.listen({ host: '127.0.0.1', port }).catch((error: unknown) => {
    throw cannotHold('127.0.0.1', port, error);
  });
  await once(ipv6.listen({ host: '::1', port, ipv6Only: true }), 'listening').catch(
    async (error: unknown) => {
      if (NO_IPV6.includes(systemCodeOf(error) ?? '')) return;
      await app.close();
      throw cannotHold('::1', port, error);
    },
  );
}
