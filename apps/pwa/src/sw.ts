// An update waits until every window is closed, so that it never interrupts a note.
import { PAGE_HEADERS } from '@sayso/protocol/page-headers';
import { addPlugins, cleanupOutdatedCaches, precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';

declare const self: { __WB_MANIFEST: PrecacheEntry[]; clients: { claim(): Promise<void> } };

// A static site sends no security headers, and a page's own policy does not reach its workers or stop framing.
addPlugins([
  {
    handlerWillRespond: ({ response }) =>
      Promise.resolve(
        new Response(response.body, {
          status: response.status,
          headers: { ...Object.fromEntries(response.headers), ...PAGE_HEADERS },
        }),
      ),
  },
]);
precacheAndRoute(self.__WB_MANIFEST, { ignoreURLParametersMatching: [/.*/] });
cleanupOutdatedCaches();
addEventListener('activate', () => void self.clients.claim());
