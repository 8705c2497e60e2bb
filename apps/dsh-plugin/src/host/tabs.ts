// The plugin's one route: a WebSocket from each DSH tab. It carries no approval and no draft.
import { WebSocketServer, type WebSocket } from 'ws';
import * as z from 'zod';
import { MAX_TITLE_CHARACTERS, TAB_PATH, type FromTab, type ToTab } from '../tab-wire.ts';
import type { Context } from './dsh.ts';
import { isFromDshPage } from './fence.ts';
import type { Places, Tab } from './places.ts';

const MAX_TABS = 32;
const MAX_MESSAGE_BYTES = 4096;
/** A tab stops trying before its answer is given up on, and that is before Sayso's three seconds end. */
const ERRAND_MS = 2000;
const ANSWER_MS = 2500;

const fromTab: z.ZodType<FromTab> = z.union([
  z.strictObject({
    showing: z
      .strictObject({ session: z.string().max(200), title: z.string().max(MAX_TITLE_CHARACTERS) })
      .nullable(),
  }),
  z.strictObject({ ticket: z.int(), isDone: z.boolean() }),
]);

function read(data: Buffer): FromTab | undefined {
  try {
    return fromTab.parse(JSON.parse(data.toString()));
  } catch {
    return undefined;
  }
}

function attend(socket: WebSocket, places: Places): void {
  const waiting = new Map<number, (isDone: boolean) => void>();
  let lastTicket = 0;
  const tab: Tab = {
    perform(errand) {
      const ticket = ++lastTicket;
      socket.send(JSON.stringify({ ...errand, ticket, expires: Date.now() + ERRAND_MS } satisfies ToTab));
      return new Promise<boolean>((resolve) => {
        waiting.set(ticket, resolve);
        setTimeout(resolve, ANSWER_MS, false).unref();
      }).finally(() => waiting.delete(ticket));
    },
  };
  socket.on('message', (data: Buffer) => {
    const message = read(data);
    if (!message) socket.terminate();
    else if ('showing' in message) places.show(tab, message.showing);
    else waiting.get(message.ticket)?.(message.isDone);
  });
  socket.on('error', () => socket.terminate());
  socket.on('close', () => {
    places.show(tab, null);
    for (const answer of waiting.values()) answer(false);
  });
}

/** Returns the way to stop. */
export function serveTabs(webServer: Context['webServer'], places: Places): () => void {
  const server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const unregister = webServer.registerUpgrade({
    path: TAB_PATH,
    handler(request, socket, head) {
      if (isFromDshPage(request) && server.clients.size < MAX_TABS)
        server.handleUpgrade(request, socket, head, (accepted) => attend(accepted, places));
      else socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n', () => socket.destroy());
    },
  });
  return () => {
    unregister();
    for (const socket of server.clients) socket.terminate();
  };
}
