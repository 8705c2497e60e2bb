import type { WebSocket } from '@fastify/websocket';
import type { WatchEvent } from '@sayso/protocol';

/** Every open window, locked or not. They only listen. */
export class Watchers {
  readonly #sockets = new Set<WebSocket>();

  add(socket: WebSocket): void {
    this.#sockets.add(socket);
    socket.on('message', () => socket.terminate()).on('close', () => this.#sockets.delete(socket));
  }

  tell(event: WatchEvent): void {
    for (const socket of this.#sockets) socket.send(event);
  }
}
