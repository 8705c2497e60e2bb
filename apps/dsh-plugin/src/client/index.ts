// The half that runs in each DSH tab. It says which session is on screen, and does the host half's errands.
import { MAX_TITLE_CHARACTERS, TAB_PATH, type FromTab, type Showing, type ToTab } from '../tab-wire.ts';
import { Composer } from './composer.ts';
import type { Page } from './dsh.ts';

const RETRY_MS = 2000;

export const inject = ['sessions', 'conversation'];

function showingIn({ sessions }: Page): Showing | null {
  const { current, byId } = sessions.list.getSnapshot();
  if (current === undefined) return null;
  return { session: current, title: (byId[current]?.displayTitle ?? '').slice(0, MAX_TITLE_CHARACTERS) };
}

/** One connection. Nothing captured outlives it. */
function connect(page: Page): WebSocket {
  const socket = new WebSocket(`ws://${location.host}${TAB_PATH}`);
  const composer = new Composer(page);
  const send = (message: FromTab): void => socket.send(JSON.stringify(message));
  let told: Showing | null = null;

  function report(): void {
    const showing = showingIn(page);
    if (showing?.session !== told?.session) composer.forget();
    else if (showing?.title === told?.title) return;
    told = showing;
    send({ showing });
  }

  socket.addEventListener('open', () => {
    socket.addEventListener('close', page.sessions.list.subscribe(report));
    report();
  });
  socket.addEventListener('message', ({ data }: MessageEvent<string>) => {
    const errand = JSON.parse(data) as ToTab;
    send({ ticket: errand.ticket, isDone: Date.now() < errand.expires && composer.perform(errand) });
  });
  return socket;
}

export function apply(page: Page): void {
  page.effect(() => {
    let socket = connect(page);
    const retry = setInterval(() => {
      if (socket.readyState === WebSocket.CLOSED) socket = connect(page);
    }, RETRY_MS);
    return () => {
      clearInterval(retry);
      socket.close();
    };
  });
}
