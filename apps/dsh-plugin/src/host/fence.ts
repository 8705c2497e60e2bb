import type { IncomingMessage } from 'node:http';

const LOOPBACK_PEERS = ['127.0.0.1', '::1', '::ffff:127.0.0.1'];
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/**
 * The rules of Sayso's host, for a route that DSH does not check at all. The Host check is what stops DNS
 * rebinding. Chromium sends no Sec-Fetch-Site with a WebSocket, so its absence cannot be refused.
 */
export function isFromDshPage({ socket, headers }: IncomingMessage): boolean {
  const own = LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${socket.localPort ?? 0}`));
  return (
    LOOPBACK_PEERS.includes(socket.remoteAddress ?? '') &&
    own.some(({ host, origin }) => headers.host === host && headers.origin === origin) &&
    (headers['sec-fetch-site'] ?? 'same-origin') === 'same-origin'
  );
}
