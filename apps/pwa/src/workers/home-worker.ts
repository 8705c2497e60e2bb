// With no host, this worker is one: the same doorkeeper, vault and store, over IndexedDB.
import './jitless.ts';
import { chunksOf, counting } from '@sayso/crypto/streams';
import { Doorkeeper, Safety } from '@sayso/notebook';
import {
  callMessage,
  calls,
  failureOf,
  routes,
  SaysoError,
  type Route,
  type RouteHandlers,
  type WatchEvent,
} from '@sayso/protocol';
import { expose } from 'comlink';
import { carryFailures } from './failures.ts';
import { IdbHome } from './idb-home.ts';

/** Every page and every other worker hears this. */
const everyone = new BroadcastChannel('watch');
const home = new IdbHome(() => everyone.postMessage('yield'));
const doorkeeper = new Doorkeeper(home, () => Promise.resolve({}));
const safety = new Safety(home, doorkeeper, (event) => everyone.postMessage(event));

everyone.onmessage = ({ data }: MessageEvent<WatchEvent | 'yield'>) => {
  if (data !== 'changed') void doorkeeper.lock();
};

/** Whoever is at this browser may set it up, so the page is always given the link. */
let link = '';
async function currentLink(): Promise<string> {
  if (!doorkeeper.isLink(link)) link = (await doorkeeper.issueLink()) ?? '';
  return link;
}

const api = {
  async post(route: Route, body: object, token: string | undefined): Promise<unknown> {
    const handlers: Partial<RouteHandlers> = safety.handlers;
    const isSetUp = route === '/vault/status' || route === '/vault/create';
    const parsed = routes[route].safeParse(
      isSetUp ? { ...body, link: (await currentLink()) || undefined } : body,
    );
    if (!parsed.success) throw new SaysoError(route === '/vault/create' ? 'already_exists' : 'bad_request');
    const handle = handlers[route];
    if (!handle) throw new SaysoError('not_found');
    return handle(parsed.data as never, token?.length ? token : link);
  },

  restore(file: File, passphrase: string, onProgress: (fraction: number) => void): Promise<void> {
    return safety.restore(
      counting(chunksOf(file.stream()), (bytes) => onProgress(bytes / file.size)),
      passphrase,
    );
  },

  /** `null`, either way, ends the session. */
  attach(token: string, port: MessagePort): void {
    const open = doorkeeper.unlockedBy(token);
    const session = open.sessionOf(token);
    if (!session || session.connection) throw new SaysoError('locked');
    session.connection = {
      send: (message) => port.postMessage(message),
      close: () => port.postMessage(null),
    };
    port.onmessage = ({ data }) => {
      if (data === null) {
        open.end(session);
        return;
      }
      const { sequence, call, input } = callMessage.parse(data);
      const checked = calls[call].safeParse(input);
      (checked.success
        ? open.call(session, call, checked.data)
        : Promise.reject(new SaysoError('bad_request'))
      ).then(
        (result) => port.postMessage({ sequence, result }),
        (error: unknown) => port.postMessage({ sequence, failure: failureOf(error) }),
      );
    };
  },
};

export type HomeWorker = typeof api;

carryFailures();
expose(api);
