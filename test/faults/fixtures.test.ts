// Every later version must pass this with the fixture as it is. Never make it again to get a pass.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Client, draftOf } from '../support/client.ts';
import { filesOf, fresh, isSame } from '../support/fresh.ts';
import { PATIENCE } from './dice.ts';
import { contentsSeenBy, loadFixture, sha256 } from './fixture.ts';
import { ATTACHMENT, FILE_ID, NOTE } from './furnish.ts';

const { facts, files } = loadFixture('format-1');

test('the rebuilt files are the bytes that format 1 wrote', () => {
  for (const name of ['vault', 'store', 'backup']) expect(sha256(files[name])).toBe(facts.hashes[name]);
});

test('both vaults of format 1 open, whole, and can be used', PATIENCE, async () => {
  const sayso = fresh();
  fs.mkdirSync(sayso.folder, { mode: 0o700 });
  for (const name of ['vault', 'store']) fs.writeFileSync(join(sayso.folder, name), files[name]);
  // The audit trail forgets old entries, so the host is told that it is the day that they were written.
  const clock = `const now = Date.now; Date.now = () => now() + ${facts.madeAt - Date.now()};`;
  await sayso.start({ env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(clock)}` } });

  const first = await Client.unlock(sayso, facts.passphrases.first);
  expect(await contentsSeenBy(first)).toMatchObject(facts.contents.first);
  expect(await first.texts()).toContain(NOTE);
  expect(ATTACHMENT.equals((await first.call('files.read', { id: FILE_ID, index: 0 })).bytes)).toBe(true);
  await first.call('bots.run', { name: 'echo' });
  await vi.waitFor(async () => {
    const [{ runs }] = await first.call('bots.list', {});
    expect(runs).toMatchObject([{ state: 'done', output: expect.stringContaining('hello') }]);
  }, 60_000);
  await first.call('notes.save', draftOf('Written by a later version'));
  await first.lock();

  const second = await Client.unlock(sayso, facts.passphrases.second);
  expect(await contentsSeenBy(second)).toMatchObject(facts.contents.second);
  expect(await second.texts()).toEqual(['Eggs']);
});

test('the backup of format 1 restores those same two files', PATIENCE, async () => {
  const sayso = fresh();
  const file = join(sayso.scratch, 'backup.age');
  fs.writeFileSync(file, files.backup);
  expect((await sayso.run(['travel', 'restore', '--from', file], facts.passphrases.backup)).code).toBe(0);
  expect(isSame(filesOf(sayso), files)).toBe(true);
});
