import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as pause } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { buildApp } from '../../apps/host/src/server/app.ts';
import { openSocket, post, send } from '../support/client.ts';
import { freePort, PASSPHRASE, Sayso } from '../support/sayso.ts';

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1');
const sayso = new Sayso();
beforeAll(async () => (await sayso.init()).start());
afterAll(() => sayso.remove());

test('the app is served with its strict headers', async () => {
  const { status, headers } = await send(sayso, { path: '/' });
  expect(status).toBe(200);
  expect(headers).toMatchObject({
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
  expect(headers['content-security-policy']).toMatch(
    /default-src 'none'.*connect-src 'self'.*require-trusted-types-for 'script'/,
  );
  expect(headers['content-security-policy']).not.toMatch(/'unsafe-/);
});

test.runIf(hasIpv6)('it answers on ::1 too', async () => {
  expect((await send(sayso, { host: '::1', path: '/' })).status).toBe(200);
});

test.each(hasIpv6 ? ['127.0.0.1', '::1'] : ['127.0.0.1'])(
  'another program on %s stops the host from starting',
  async (host) => {
    const other = new Sayso();
    const port = await freePort();
    const squatter = createServer().listen({ host, port });
    onTestFinished(() => other.remove().then(() => void squatter.close()));
    await once(squatter, 'listening');
    expect(await other.run(['start', '--no-open', '--port', String(port)])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`on ${host}: another program`),
    });
  },
);

test('a peer that is not loopback is refused', async () => {
  const app = await buildApp({ port: 1, pwaFolder: sayso.folder });
  const from = (remoteAddress) =>
    app.inject({ url: '/nothing', headers: { host: 'localhost:1' }, remoteAddress });
  expect([(await from('192.0.2.1')).statusCode, (await from('127.0.0.1')).statusCode]).toEqual([403, 404]);
});

test.each([
  ['a rebound name', () => ({ host: `evil.example:${sayso.port}` })],
  ['a name under localhost', () => ({ host: `a.localhost:${sayso.port}` })],
  ['another site', () => ({ origin: 'http://evil.example' })],
  ['another port', () => ({ origin: `http://localhost:${sayso.port + 1}` })],
  ['the address as origin', () => ({ origin: `http://127.0.0.1:${sayso.port}` })],
  ['a null origin', () => ({ origin: 'null' })],
  ['an empty origin', () => ({ origin: '' })],
  ['a cross-site fetch', () => ({ 'sec-fetch-site': 'cross-site' })],
  ['a same-site form', () => ({ 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'document' })],
])('the API and the socket refuse %s', async (_name, headers) => {
  expect((await post(sayso, '/vault/unlock', { passphrase: PASSPHRASE }, headers())).status).toBe(403);
  await expect(openSocket(sayso, headers())).rejects.toThrow('403');
});

test('files are refused to a rebound name and to another site, which may only link here', async () => {
  const status = async (headers) => (await send(sayso, { path: '/icons/notes.svg', headers })).status;
  expect(await status({ host: 'evil.example' })).toBe(403);
  expect(await status({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' })).toBe(403);
  expect(await status({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' })).toBe(200);
});

test('the address is sent to the name', async () => {
  const { headers } = await send(sayso, {
    path: '//evil.example',
    headers: { host: `127.0.0.1:${sayso.port}` },
  });
  expect(headers.location).toBe(`${sayso.origin}/`);
});

test.each(['/../package.json', '/%2e%2e/package.json', '/..%2f..%2fhost/dist/sayso.js', '/.fingerprint'])(
  '%s is not served',
  async (path) => {
    expect((await send(sayso, { path })).status).toBeGreaterThanOrEqual(400);
  },
);

test('bad bodies are refused without being quoted or logged', async () => {
  const raw = (body, type = 'application/json') =>
    send(
      sayso,
      { method: 'POST', path: '/vault/unlock', headers: { origin: sayso.origin, 'content-type': type } },
      body,
    );
  const answers = await Promise.all([
    raw('{"passphrase": private'),
    raw('{"passphrase": "private", "extra": 1}'),
    raw('{"passphrase": ["private"]}'),
    raw('{"passphrase": "private"}', 'text/plain'),
    raw('{"__proto__": {"passphrase": "private"}}'),
    raw(JSON.stringify({ passphrase: 'private'.repeat(5000) })),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([400, 400, 400, 400, 400, 413]);
  expect(JSON.stringify(answers) + sayso.log).not.toContain('private');
});

test('the API has 32 slots, which are given back', async () => {
  const sockets = await Promise.all(Array.from({ length: 32 }, () => openSocket(sayso)));
  expect((await post(sayso, '/vault/status', {})).status).toBe(503);
  for (const socket of sockets) socket.terminate();
  await expect.poll(async () => (await post(sayso, '/vault/status', {})).status).toBe(200);
});

test('connections past the limit are dropped, on both addresses together', async () => {
  const address = (index) => (hasIpv6 && index % 2 ? '::1' : '127.0.0.1');
  const sockets = Array.from({ length: 140 }, (_, index) =>
    connect(sayso.port, address(index))
      .resume()
      .on('error', () => undefined),
  );
  await expect.poll(() => sockets.filter(({ destroyed }) => destroyed).length, { timeout: 5000 }).toBe(12);
  for (const socket of sockets) socket.destroy();
});

test.runIf(process.platform !== 'win32')('SIGUSR1 does not open the inspector', async () => {
  sayso.host.kill('SIGUSR1');
  await pause(500);
  expect((await post(sayso, '/vault/status', {})).status).toBe(200);
  expect(sayso.log).not.toMatch(/debugger|inspector/i);
});
