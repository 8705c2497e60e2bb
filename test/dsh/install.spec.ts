import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { expect, test } from './support/fixtures.ts';

test('installing twice lists the plugin once, and removing leaves DSH working without it', async ({
  dsh,
}) => {
  const profile = () => JSON.parse(readFileSync(join(dsh.home, 'profiles/web/package.json'), 'utf8'));
  const listed = () => profile().dsh.profile.bundles.filter((name) => name.includes('sayso'));
  expect((await dsh.plugin('install')).code).toBe(0);
  expect(listed()).toEqual(['sayso-dsh']);
  expect((await dsh.plugin('remove')).code).toBe(0);
  expect(listed()).toEqual([]);
  expect((await dsh.plugin('remove')).stdout).toContain('not installed');

  const withoutDsh = await dsh.plugin('install', { PATH: dsh.folder });
  expect(withoutDsh).toMatchObject({ code: 1, stderr: expect.stringContaining('on your PATH') });
  expect(existsSync(join(dsh.home, 'sayso-dsh'))).toBe(false);

  await dsh.start();
  await dsh.call('write', { file_path: 'free.txt', content: 'mint' });
  expect(existsSync(join(dsh.folder, 'free.txt'))).toBe(true);
});

test('the route takes only DSH’s own page, and only what a tab says', async ({ dsh }) => {
  await dsh.start();
  async function open(headers) {
    const socket = new WebSocket(`ws://127.0.0.1:${dsh.port}/sayso/tab`, { headers });
    await once(socket, 'open');
    return socket;
  }
  const rebound = `elsewhere.invalid:${dsh.port}`;
  for (const headers of [
    {},
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { origin: `http://${rebound}`, host: rebound },
    { origin: dsh.origin, 'sec-fetch-site': 'same-site' },
  ])
    await expect(open(headers)).rejects.toThrow('403');

  for (const message of ['{', '{"state":"approved"}', 'x'.repeat(5000)]) {
    const socket = await open({ origin: dsh.origin });
    socket.send(message);
    await once(socket, 'close');
  }
  await dsh.api('host.describe', {});
});
