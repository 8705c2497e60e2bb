import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LocalServer } from '../support/local-server.ts';
import { freePort, Sayso } from '../support/sayso.ts';
import { once } from 'node:events';

function fresh() {
  const sayso = new Sayso();
  onTestFinished(() => sayso.remove());
  return sayso;
}

test('doctor passes a sound installation, and names each problem', async () => {
  const sayso = await fresh().init();
  const configure = (text) => writeFileSync(join(sayso.folder, 'config.toml'), text);
  configure(`port = ${await freePort()}`);
  expect(await sayso.run(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('All 5 files'),
  });

  const squatter = await new LocalServer(() => undefined).listen();
  onTestFinished(() => squatter.close());
  configure(`port = ${squatter.port}`);
  chmodSync(join(sayso.folder, 'vault'), 0o644);
  const { code, stdout } = await sayso.run(['doctor']);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/Another program holds.*\n.*Other users can reach/),
  ]);
  configure('prot = 1');
  expect((await sayso.run(['doctor'])).stdout).toContain('config.toml, line 1');
});

// A script stands in for systemctl.
test.runIf(process.platform === 'linux')(
  'autostart writes a valid unit, leaves none on failure, and a wipe removes it',
  async () => {
    const sayso = fresh();
    const [bin, units] = [join(sayso.scratch, 'bin'), join(sayso.scratch, 'systemd/user')];
    mkdirSync(bin);
    writeFileSync(join(bin, 'systemctl'), '#!/bin/sh\necho "$@" >> "$0.log"\nexit $STATUS', { mode: 0o755 });
    const run = (args, STATUS = '0') =>
      sayso.run(['--data', join(sayso.scratch, 'my "50%" $notes'), ...args], '', {
        env: { PATH: bin, XDG_CONFIG_HOME: sayso.scratch, STATUS },
      });

    expect([(await run(['autostart'], '1')).code, readdirSync(units)]).toEqual([1, []]);
    expect((await run(['autostart'])).code).toBe(0);
    const [unit] = readdirSync(units);
    expect(readFileSync(join(bin, 'systemctl.log'), 'utf8')).toContain(`--user enable --now ${unit}`);
    expect(readFileSync(join(units, unit), 'utf8')).toContain(String.raw`my \"50%%\" $$notes" "start"`);
    if (existsSync('/usr/bin/systemd-analyze'))
      expect(
        spawnSync('systemd-analyze', ['verify', join(units, unit)], { encoding: 'utf8' }).stderr,
      ).not.toContain(unit);

    await run(['autostart', '--remove']);
    expect(readdirSync(units)).toEqual([]);
    await run(['autostart']);
    await run(['panic']);
    expect(readdirSync(units)).toEqual([]);
  },
);

test('start --wait takes the port over when the running host stops', async () => {
  const sayso = await (await fresh().init()).start();
  const waiting = sayso.spawn(['start', '--no-open', '--wait', '--port', String(sayso.port)]);
  await sayso.stop();
  expect(String(await once(waiting.stdout, 'data')).trim()).toBe(sayso.origin);
  expect((await sayso.run(['doctor'])).stdout).toContain(`running, on ${sayso.port}`);
});
