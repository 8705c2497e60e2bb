import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { draftOf, post, send } from '../support/client.ts';
import { filesOf, fresh, hasProgram, isSame, SECOND } from '../support/fresh.ts';
import { finished, PASSPHRASE } from '../support/sayso.ts';

const linkOf = (sayso) => new URL(sayso.link).hash.slice(1);
const statusOf = async (sayso) =>
  JSON.parse((await post(sayso, '/vault/status', { link: linkOf(sayso) })).body);
const create = (sayso) => post(sayso, '/vault/create', { passphrase: PASSPHRASE, link: linkOf(sayso) });

test.runIf(hasProgram('strace'))(
  'a system-call trace of a whole ephemeral run shows nothing stored, and no vault read',
  async () => {
    const sayso = await fresh().init();
    const trace = join(sayso.scratch, 'trace');
    const traced = 'trace=%file,write,pwrite64,writev,pwritev,ftruncate';
    await sayso.start({ through: ['strace', '-fyo', trace, '-s0', '--seccomp-bpf', '-e', traced] }, [
      '--ephemeral',
    ]);
    expect((await create(sayso)).status).toBe(200);
    const approver = await Approver.unlock(sayso);
    const { client } = approver;
    await client.call('notes.save', draftOf('Only in memory'));
    await client.call('vault.setUpOther', { current: PASSPHRASE, next: SECOND, notes: ['Eggs'] });
    await client.post('/safety/disguise/profile', { profile: 'calculator' });
    await client.post('/safety/panic_tap_count', { count: 3, armed: true, passphrase: PASSPHRASE });
    expect(await statusOf(sayso)).toMatchObject({ isEphemeral: true, outward: { profile: 'calculator' } });
    expect(
      (await Promise.all([sayso.run(['run', '--', 'echo', 'ran']), approver.approveNext()]))[0].stdout,
    ).toBe('ran\n');
    expect(await client.texts()).toEqual(['Only in memory']);
    expect((await post(sayso, '/safety/panic', {})).status).toBe(200);
    expect(await statusOf(sayso)).toMatchObject({ state: 'needs_link' });
    process.kill(Number(fs.readFileSync(trace, 'utf8').split(' ')[0]));
    await finished(sayso.host);

    const lines = fs.readFileSync(trace, 'utf8').split('\n');
    expect(lines.filter((line) => /write\w*\(\d+<(socket|pipe|TCP|UNIX)/.test(line)).length).toBeGreaterThan(
      20,
    );
    expect(lines.filter((line) => /(write\w*|truncate)\(\d+<\/(?!dev\/)/.test(line))).toEqual([]);
    expect(lines.filter((line) => /data\/(vault|store)/.test(line))).toEqual([]);
    const changes = lines.filter((line) =>
      /O_CREAT|O_WRONLY|O_RDWR| (mkdir|rename|link|symlink|unlink)\w*\(/.test(line),
    );
    expect(
      changes.filter((line) => !line.includes(`${sayso.scratch}/sayso-`) && !line.includes('"/dev/')),
    ).toEqual([]);
    expect(fs.readdirSync(sayso.folder).sort()).toEqual(['store', 'vault']);
  },
);

test('a gesture that was armed for the saved notes reaches them, and travel never wipes what it did not back up', async () => {
  const sayso = await fresh().init();
  fs.writeFileSync(join(sayso.folder, 'config.toml'), 'panic_armed = true');
  await sayso.start({}, ['--ephemeral']);
  expect((await sayso.run(['travel', 'prepare', '--backup-to', join(sayso.scratch, 'b')])).stderr).toContain(
    'ephemeral mode',
  );
  expect((await post(sayso, '/safety/panic', {})).status).toBe(200);
  expect(fs.readdirSync(sayso.folder)).toEqual([]);
});

test('beside a vault, the setting waits for the person, who can decline it', async () => {
  const sayso = await fresh().init();
  const before = filesOf(sayso);
  fs.writeFileSync(join(sayso.folder, 'config.toml'), 'ephemeral = true');
  const choose = (isWanted, token = '') =>
    post(sayso, '/safety/ephemeral/confirm', { isWanted }, { authorization: `Bearer ${token}` });

  await sayso.start();
  expect((await statusOf(sayso)).state).toBe('confirm_ephemeral');
  expect([(await create(sayso)).status, (await choose(true)).status]).toEqual([403, 403]);
  await choose(true, linkOf(sayso));
  expect((await create(sayso)).status).toBe(200);
  expect((await choose(false)).status).toBe(409);
  const [asset] = /assets\/[\w-]+\.js/.exec((await send(sayso, { path: '/' })).body);
  expect((await send(sayso, { path: `/${asset}` })).headers['cache-control']).toBe('no-store');
  await sayso.stop();
  expect(isSame(before, filesOf(sayso))).toBe(true);

  await sayso.start();
  await choose(false);
  expect(await statusOf(sayso)).toMatchObject({ state: 'ready', isEphemeral: false });
  expect(await sayso.run(['start', '--no-open', '--ephemeral'])).toMatchObject({ code: 1, stdout: '' });
});
