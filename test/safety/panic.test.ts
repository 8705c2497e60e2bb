import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { post } from '../support/client.ts';
import { filesOf, fresh, hasProgram, isSame, withNote } from '../support/fresh.ts';
import { PASSPHRASE } from '../support/sayso.ts';

const statusOf = async (sayso) => JSON.parse((await post(sayso, '/vault/status', {})).body);

test.each(['unlocked', 'locked', 'hung', 'stopped'])(
  'panic overwrites and removes everything, with the host %s',
  async (state) => {
    const { sayso, client } = await withNote();
    await client.post('/safety/disguise/profile', { profile: 'files' });
    // A second name for each file shows what became of its bytes.
    for (const name of ['vault', 'store']) fs.linkSync(join(sayso.folder, name), join(sayso.scratch, name));
    const before = filesOf(sayso);
    if (state === 'locked') await client.lock();
    if (state === 'stopped') await sayso.stop('SIGKILL');
    if (state === 'hung') sayso.host.kill('SIGSTOP');

    expect(await sayso.run(['panic'])).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(fs.readdirSync(sayso.folder)).toEqual([]);
    const after = filesOf({ folder: sayso.scratch });
    for (const name of ['vault', 'store']) {
      expect(after[name]).toHaveLength(before[name].length);
      for (let at = 0; at < before[name].length; at += 4096)
        expect(after[name].compare(before[name], at, at + 16, at, at + 16)).not.toBe(0);
    }
    await client.closed;
    if (state === 'hung' || state === 'stopped') await sayso.start();
    expect(await statusOf(sayso)).toMatchObject({ state: 'needs_link', outward: { profile: 'notes' } });
    expect(sayso.log).not.toContain('Unexpected');
  },
);

test('it removes only Sayso’s own files, and says when it cannot tell', async () => {
  const sayso = await fresh().init();
  const at = (name) => join(sayso.folder, name);
  fs.writeFileSync(at('config.toml'), '[build]\njobs = 2\n');
  fs.writeFileSync(at('letter.txt'), 'keep');
  expect((await sayso.run(['panic'])).code).toBe(0);
  expect(fs.readdirSync(sayso.folder).sort()).toEqual(['config.toml', 'letter.txt']);

  fs.writeFileSync(at('config.toml'), 'port = 8080\ntitle = "My site"\n');
  fs.writeFileSync(at('store'), 'another program’s');
  fs.symlinkSync(at('letter.txt'), at('vault'));
  expect(await sayso.run(['panic'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('left alone'),
  });
  expect(['vault', 'store', 'config.toml'].map((name) => fs.readFileSync(at(name), 'utf8'))).toEqual([
    'keep',
    'another program’s',
    'port = 8080\ntitle = "My site"\n',
  ]);
});

test('a cut-off vault, a linked store and a mistyped config.toml are still wiped', async () => {
  const sayso = await fresh().init();
  fs.truncateSync(join(sayso.folder, 'vault'), 70_000);
  fs.renameSync(join(sayso.folder, 'store'), join(sayso.scratch, 'elsewhere'));
  fs.symlinkSync(join(sayso.scratch, 'elsewhere'), join(sayso.folder, 'store'));
  fs.writeFileSync(join(sayso.folder, 'config.toml'), 'disguise = “files”');
  expect((await sayso.run(['panic'])).code).toBe(0);
  expect(fs.readdirSync(sayso.folder)).toEqual([]);
  expect(fs.existsSync(join(sayso.scratch, 'elsewhere'))).toBe(false);
});

test.runIf(hasProgram('strace'))('it carries on past errors, and reports them', async () => {
  const sayso = await fresh().init();
  const through = [
    'strace',
    '-fo',
    '/dev/null',
    '-e',
    'inject=/^unlink:error=EIO',
    '-P',
    join(sayso.folder, 'vault'),
  ];
  const { code, stderr } = await sayso.run(['panic'], '', { through });
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/cannot be opened again.*vault could not be removed \(EIO\)/),
  ]);
  expect(fs.readdirSync(sayso.folder)).toEqual(['vault']);
  expect((await sayso.run(['vault', 'check'], PASSPHRASE)).code).toBe(1);
});

test('the route is off until the passphrase arms it, and then needs no session', async () => {
  const { sayso, client } = await withNote();
  const before = filesOf(sayso);
  const arm = (body) => client.post('/safety/panic_tap_count', body).then(({ status }) => status);
  expect((await post(sayso, '/safety/panic', {})).status).toBe(404);
  expect(
    (await post(sayso, '/safety/panic_tap_count', { count: 3, armed: true, passphrase: PASSPHRASE })).status,
  ).toBe(401);
  expect([
    await arm({ count: 1 }),
    await arm({ count: 5 }),
    await arm({ count: 5, armed: true }),
    await arm({ count: 5, armed: true, passphrase: 'a wrong one' }),
  ]).toEqual([400, 200, 403, 401]);
  expect((await post(sayso, '/safety/panic', {})).status).toBe(404);
  expect(await arm({ count: 5, armed: true, passphrase: PASSPHRASE })).toBe(200);
  expect([await arm({ count: 2 }), await arm({ count: 5, armed: false })]).toEqual([403, 403]);
  await client.lock();
  expect((await post(sayso, '/safety/panic', {}, { origin: 'http://localhost:1' })).status).toBe(403);
  expect(isSame(before, filesOf(sayso))).toBe(true);
  expect((await post(sayso, '/safety/panic', {})).status).toBe(200);
  expect(fs.readdirSync(sayso.folder)).toEqual([]);
});

test('hide denies what waits and locks, and reaches the windows of a stopped host', async () => {
  const sayso = await (await fresh().init()).start();
  const approver = await Approver.unlock(sayso);
  const asking = sayso.run(['run', '--', 'echo', 'ran']);
  await approver.nextCard();
  expect((await sayso.run(['hide'])).code).toBe(0);
  expect(await asking).toMatchObject({ code: 1, stdout: '' });
  await approver.client.closed;

  sayso.host.kill('SIGKILL');
  await once(sayso.host, 'close');
  expect((await sayso.run(['hide'])).code).toBe(0);
  await expect.poll(() => statusOf(sayso).catch(() => undefined)).toMatchObject({ cry: 'hide' });
  await sayso.run(['panic']);
  await expect.poll(() => statusOf(sayso).catch(() => undefined)).toMatchObject({ cry: 'wiped' });
  expect(await statusOf(await sayso.start())).toMatchObject({ state: 'needs_link' });
});

test('a host that the command cannot reach still locks when its vault goes', async () => {
  const { sayso, client } = await withNote();
  await sayso.run(['panic'], '', { env: { XDG_RUNTIME_DIR: fresh().scratch } });
  expect(await client.closed).toBe(4001);
});
