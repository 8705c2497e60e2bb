import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { post } from '../support/client.ts';
import { fresh, withNote } from '../support/fresh.ts';

const outwardOf = async (sayso) => JSON.parse((await post(sayso, '/vault/status', {})).body).outward;

test('the disguise needs a session, and survives a broken config.toml and a damaged vault', async () => {
  const { sayso, client } = await withNote();
  expect((await post(sayso, '/safety/disguise/profile', { profile: 'sayso' })).status).toBe(401);
  expect((await client.post('/safety/disguise/profile', { profile: 'clock' })).status).toBe(400);
  await client.post('/safety/disguise/profile', { profile: 'calculator', title: 'My "key" = 5 # <b>' });
  expect(await outwardOf(sayso)).toMatchObject({ profile: 'calculator', title: 'My "key" = 5 # <b>' });
  await sayso.run(['disguise', 'Files']);
  expect(await outwardOf(sayso)).toMatchObject({ profile: 'files', title: '' });
  fs.writeFileSync(join(sayso.folder, 'config.toml'), 'disguise =');
  fs.truncateSync(join(sayso.folder, 'vault'), 5);
  expect(JSON.parse((await post(sayso, '/vault/status', {})).body)).toMatchObject({
    state: 'failed',
    outward: { profile: 'files' },
  });
});

/** Stands in for gsettings, which needs a desktop. */
const GSETTINGS = `#!/bin/sh
file="$(dirname "$0")/$(echo "$2" | tr / _) $3"
case $1 in
  get) tr '"' "'" < "$file" ;;
  set) printf %s "$4" > "$file" ;;
  *) rm "$file"* ;;
esac`;

test('on GNOME the shortcut joins the person’s own, is bound again at each start, and goes with a wipe', async () => {
  const sayso = await fresh().init();
  const bin = join(sayso.scratch, 'bin');
  const list = join(bin, 'org.gnome.settings-daemon.plugins.media-keys custom-keybindings');
  fs.mkdirSync(bin);
  fs.writeFileSync(join(bin, 'gsettings'), GSETTINGS, { mode: 0o755 });
  fs.writeFileSync(list, "['/theirs/']");
  const launch = { env: { PATH: `${bin}:${process.env.PATH}`, XDG_CURRENT_DESKTOP: 'ubuntu:GNOME' } };
  const read = (path) => JSON.parse(fs.readFileSync(path, 'utf8').replace(/^\['(.*)'\]$/, '["$1"]'));
  const setting = (name) =>
    read(
      join(
        bin,
        fs.readdirSync(bin).find((file) => file.endsWith(` ${name}`)),
      ),
    );

  expect((await sayso.run(['shortcut', 'ctrl+w'], '', launch)).code).toBe(1);
  expect((await sayso.run(['shortcut', 'super + alt + j'], '', launch)).code).toBe(0);
  expect(setting('binding')).toBe('<Alt><Super>j');
  expect(setting('command')).toContain(`'--data' '${sayso.folder}' 'hide'`);
  fs.writeFileSync(list, "['/theirs/']");
  await sayso.start(launch);
  await expect.poll(() => read(list)).toEqual(['/theirs/', expect.stringContaining('custom-keybindings/')]);
  await sayso.run(['panic'], '', launch);
  expect(read(list)).toEqual(['/theirs/']);
  expect((await sayso.run(['shortcut'])).stdout).toMatch(/Ctrl\+Shift\+H that runs: .* 'hide'/);
});
