import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.ts';

const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
const installers = [
  ...(canUseApt
    ? ['apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-liberation']
    : []),
  'npm exec --no -- playwright install --no-shell chromium',
];

for (const installer of installers) {
  if (findChromium()) break;
  console.error(`No Chromium was found. Trying: ${installer}`);
  spawnSync(installer, {
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

// A few tests check Sayso from outside with these, and are skipped without them.
if (canUseApt && !['strace', 'age'].every((name) => existsSync(`/usr/bin/${name}`)))
  spawnSync('apt-get update -qq && apt-get install -y -qq --no-install-recommends strace age', {
    shell: true,
    stdio: 'inherit',
  });

if (!findChromium()) {
  console.error(
    'Install Chromium or Chrome. Put it on PATH, or set SAYSO_CHROMIUM to its program, then try again.',
  );
  process.exit(1);
}
