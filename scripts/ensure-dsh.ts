// Installs the pinned DeepSeek Harness for `npm run test:dsh`, unless it is there already.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PNPM = 'pnpm@10.34.11';
const PINNED = 'test/dsh/pinned';
const CACHE = '.cache';

function run(command: string, cwd = '.'): void {
  const { status } = spawnSync(command, { cwd, shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

function installDsh(): void {
  const [dsh, pnpm] = [join(CACHE, 'dsh'), join(CACHE, 'pnpm')];
  const stamp = join(dsh, 'installed');
  const wanted = PNPM + readFileSync(join(PINNED, 'pnpm-lock.yaml'), 'utf8');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error('Installing DSH (about 260 MB)…');
  rmSync(dsh, { recursive: true, force: true });
  mkdirSync(pnpm, { recursive: true });
  writeFileSync(join(pnpm, 'package.json'), '{ "private": true }\n');
  run(`npm install --ignore-scripts --no-audit --no-fund ${PNPM}`, pnpm);
  cpSync(PINNED, dsh, { recursive: true });
  run(
    'node ../pnpm/node_modules/pnpm/bin/pnpm.cjs install --frozen-lockfile --ignore-scripts --config.node-linker=hoisted',
    dsh,
  );
  writeFileSync(stamp, wanted);
}

installDsh();
