// Installs and builds whatever is missing or out of date. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} path @returns {string[]} */
function sourcesIn(path) {
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !['node_modules', 'dist'].includes(name) && !name.endsWith('.test.ts'))
    .flatMap((entry) => (entry.isDirectory() ? sourcesIn(join(path, entry.name)) : [join(path, entry.name)]));
}

/**
 * Runs `command` unless every stamp shows that it last ran on these same inputs.
 * @param {{ label: string, command: string, inputs: string[], stamps: string[], force?: boolean }} step
 */
function ensure({ label, command, inputs, stamps, force }) {
  const hash = createHash('sha256');
  for (const input of inputs.sort()) hash.update(input).update(readFileSync(input));
  const fingerprint = hash.digest('hex');
  if (!force && stamps.every((stamp) => existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint))
    return;
  console.error(`${label}…`);
  for (const stamp of stamps) rmSync(stamp, { force: true });
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) {
    console.error(`${label} failed. The messages above say why.`);
    process.exit(1);
  }
  for (const stamp of stamps) writeFileSync(stamp, fingerprint);
}

/**
 * To install a git URL globally, npm prepares a temporary clone with a second npm, which inherits `--global` and so
 * links that clone into place. The first would then unpack through a link whose target it has deleted.
 */
function undoLinkToTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: isTemporary, npm_config_global_prefix: prefix } = process.env;
  if (!isTemporary || !prefix) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/sayso');
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

// npm also runs this file as `prepare`: before it packs, and after it installs a clone or a git URL.
const { npm_lifecycle_event: event, npm_command: npmCommand = '' } = process.env;
const isJustInstalled =
  event === 'prepare' && ['install', 'ci'].includes(npmCommand) && existsSync('node_modules/tsx');

if (!isJustInstalled)
  ensure({
    label: 'Installing',
    // Without scripts, it cannot call this file again. The last two undo settings inherited from an outer npm.
    command: 'npm ci --include=dev --ignore-scripts --no-global --no-dry-run',
    inputs: ['package-lock.json'],
    stamps: ['node_modules/.fingerprint'],
  });
ensure({
  label: 'Building',
  command: 'node --import tsx scripts/build.ts',
  inputs: [
    'package.json',
    'package-lock.json',
    'LICENSE',
    ...['apps', 'packages', 'scripts'].flatMap(sourcesIn),
  ],
  stamps: ['apps/host/dist/.fingerprint', 'apps/pwa/dist/.fingerprint'],
  force: process.argv.includes('--rebuild'),
});
undoLinkToTemporaryClone();
