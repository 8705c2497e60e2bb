// Windows whose host has stopped ask for it every second. This stands on its port for a moment, and answers them.
import { createServer } from 'node:http';
import { hostRecords } from '../adapters/host-record.ts';
import { FORGET_HEADER } from './forget-header.ts';

const LIFE_MS = 2500;
const WATCH_MS = 10;

const [cry, folder, lastPid, port] = process.argv.slice(2);

/** A new host takes over, and a wipe, which removes the record, overtakes a hide. */
function giveWay(): void {
  const host = hostRecords().find(({ folderMark }) => folderMark === folder);
  if (host ? String(host.pid) !== lastPid : cry === 'hide') process.exit();
}

giveWay();
setInterval(giveWay, WATCH_MS);
setTimeout(() => process.exit(), LIFE_MS);

const server = createServer(({ url, headers, socket }, response) => {
  const isOurPage = headers.origin === new URL(`http://localhost:${port ?? ''}`).origin;
  if (isOurPage && url === '/safety/forget') response.setHeader(...FORGET_HEADER).end('{}');
  else if (isOurPage && url === '/vault/status') response.end(JSON.stringify({ cry, folder }));
  else socket.destroy();
});
const listen = (): unknown => server.listen(Number(port), '127.0.0.1');
server.on('error', () => setTimeout(listen, WATCH_MS));
listen();
