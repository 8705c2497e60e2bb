import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Client, draftOf } from '../support/client.ts';
import { flipBit } from '../support/files.ts';
import { BACKUP, filesOf, fresh, hasProgram, isSame, SECOND, withNote } from '../support/fresh.ts';
import { finished, PASSPHRASE } from '../support/sayso.ts';

const BOTH = `${PASSPHRASE}\n${BACKUP}\n`;

test('travel proves one file and wipes; that file alone brings both vaults back, and nothing less does', async () => {
  const { sayso, client } = await withNote();
  await client.call('vault.setUpOther', { current: PASSPHRASE, next: SECOND, notes: ['Eggs'] });
  const file = join(sayso.scratch, 'trip é.age');
  const prepare = () => sayso.run(['travel', 'prepare', '--backup-to', file], BOTH);
  expect(await prepare()).toMatchObject({ code: 1, stderr: expect.stringContaining('Lock it') });
  await client.lock();
  const before = filesOf(sayso);
  expect(await prepare()).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/Writing: 50%.*Checking: 100%/s),
  });
  expect(fs.readdirSync(sayso.folder)).toEqual([]);
  expect(fs.statSync(file).mode & 0o077).toBe(0);

  if (hasProgram('age') && hasProgram('script')) {
    const plain = join(sayso.scratch, 'plain');
    execFileSync('script', ['-qec', 'age -d -o "$PLAIN" "$FILE"', '/dev/null'], {
      input: `${BACKUP}\n`,
      env: { ...process.env, PLAIN: plain, FILE: file },
    });
    expect(
      fs
        .readFileSync(plain)
        .subarray(64)
        .equals(Buffer.concat([before.vault, before.store])),
    ).toBe(true);
  }

  const elsewhere = fresh();
  const restore = (from, passphrase = BACKUP) =>
    elsewhere.run(['travel', 'restore', '--from', from], passphrase);
  const spoiled = join(sayso.scratch, 'spoiled');
  expect((await restore(file, PASSPHRASE)).stderr).toContain('does not open this file');
  expect((await restore(spoiled)).stderr).toContain('ENOENT');
  for (const spoil of [
    () => flipBit(spoiled, 20_000_000),
    () => fs.truncateSync(spoiled, 1_000_000),
    () => fs.writeFileSync(spoiled, 'hello\n'),
  ]) {
    fs.copyFileSync(file, spoiled);
    spoil();
    expect(await restore(spoiled)).toMatchObject({ code: 1, stderr: expect.stringContaining('damaged') });
    expect(fs.existsSync(elsewhere.folder) ? fs.readdirSync(elsewhere.folder) : []).toEqual([]);
  }
  expect((await restore(file, BACKUP.normalize('NFD'))).code).toBe(0);
  expect(isSame(before, filesOf(elsewhere))).toBe(true);
  expect(await restore(file)).toMatchObject({ code: 1, stderr: expect.stringContaining('already a vault') });
  await elsewhere.start();
  expect(await (await Client.unlock(elsewhere, SECOND)).texts()).toEqual(['Eggs']);
  expect(await (await Client.unlock(elsewhere)).texts()).toEqual(['The first note']);
});

test('any failure wipes nothing', async () => {
  const sayso = await fresh().init();
  const before = filesOf(sayso);
  const out = join(sayso.scratch, 'out');
  fs.mkdirSync(out);
  fs.symlinkSync(sayso.folder, join(sayso.scratch, 'link'));
  const cases = [
    [join(sayso.folder, '..b'), BOTH, 'outside the data folder'],
    [join(sayso.scratch, 'link', 'b'), BOTH, 'outside the data folder'],
    [join(out, 'no', 'b'), BOTH, 'does not exist'],
    [out, BOTH, 'exists already'],
    [join(out, 'b'), `wrong one\n${BACKUP}\n`, 'does not open'],
    [join(out, 'b'), `${PASSPHRASE}\nshort\n`, 'at least 8'],
    [
      join(out, 'b'),
      BOTH,
      'disk is full',
      { through: ['sh', '-c', 'trap "" XFSZ; ulimit -f 2000; exec "$@"', '-'] },
    ],
  ];
  for (const [path, input, message, launch] of cases) {
    const result = await sayso.run(['travel', 'prepare', '--backup-to', path], input, launch);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(isSame(before, filesOf(sayso))).toBe(true);
  expect(fs.readdirSync(out)).toEqual([]);
});

describe('in the app', () => {
  async function readAll(client, id) {
    while ((await client.call('backup.read', { id })).bytes.length > 0);
  }
  const waiting = async (client) => (await client.call('backup.status', {})).notesInNoBackup;

  test('a note saved during or after a backup counts as in none, and stops the wipe', async () => {
    const { sayso, client } = await withNote();
    await expect(client.call('backup.begin', { passphrase: 'a wrong one' })).rejects.toMatchObject({
      code: 'wrong_passphrase',
    });
    let { id } = await client.call('backup.begin', { passphrase: PASSPHRASE });
    await client.call('backup.read', { id });
    const saving = client.call('notes.save', draftOf('During'));
    await expect(client.call('backup.proven', { id })).rejects.toMatchObject({ code: 'changed' });
    await readAll(client, id);
    await saving;
    expect((await client.post('/safety/travel', { backup: id })).status).toBe(409);
    expect(await waiting(client)).toBe(2);
    await client.call('backup.proven', { id });
    expect(await waiting(client)).toBe(1);
    expect((await client.post('/safety/travel', { backup: id })).status).toBe(409);

    ({ id } = await client.call('backup.begin', { passphrase: PASSPHRASE }));
    await readAll(client, id);
    await client.call('backup.proven', { id });
    expect(await waiting(client)).toBe(0);
    expect((await client.post('/safety/travel', { backup: id })).status).toBe(200);
    expect(fs.readdirSync(sayso.folder)).toEqual([]);
  });

  test('a lock does not wait for a backup, and keeps the draft that did', async () => {
    const { sayso, client } = await withNote();
    const { id } = await client.call('backup.begin', { passphrase: PASSPHRASE });
    await client.call('backup.read', { id });
    client.call('drafts.keep', draftOf('Held up')).catch(() => undefined);
    await client.call('session.active', {});
    await client.lock();
    expect(await (await Client.unlock(sayso)).call('drafts.list', {})).toMatchObject([{ text: 'Held up' }]);
  });
});

test('a backup that is cancelled leaves no copy', async () => {
  const sayso = await fresh().init();
  const out = join(sayso.scratch, 'out');
  fs.mkdirSync(out);
  const child = sayso.spawn(['backup', '--to', join(out, 'b')]);
  child.stdin.end(BOTH);
  child.stderr.once('data', () => child.kill('SIGINT'));
  expect((await finished(child)).code).toBe(1);
  expect(fs.readdirSync(out)).toEqual([]);
});
