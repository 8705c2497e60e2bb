import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { MODEL_PARTS, modelFileName, verified } from '@sayso/voice/models/model-files';
import { lastHostOf } from '../adapters/host-record.ts';
import { askHostOnce } from '../adapters/local-client.ts';
import { askSystem } from '../adapters/own-programs.ts';
import { PWA_FOLDER, runtimeFolder, setting } from '../adapters/paths.ts';
import { readConfig } from '../config.ts';
import { isPortFree } from '../server/listen.ts';

export type Finding = readonly [verdict: 'ok' | 'note' | 'problem', words: string];

const BROWSERS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'microsoft-edge',
  'brave-browser',
  'firefox',
  'firefox-esr',
];

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)));

function node(): Finding {
  return parseInt(process.versions.node) >= 26
    ? ['ok', process.version]
    : ['problem', `${process.version} is too old. Install 26 or later.`];
}

async function port(folder: string): Promise<Finding> {
  const { port } = await readConfig(folder);
  if (await askHostOnce(folder, { ask: 'mode' }))
    return ['ok', `Sayso is running, on ${lastHostOf(folder)?.port ?? port}.`];
  return (await isPortFree(port))
    ? ['note', `${port} is free. While Sayso is stopped, any program can take it: see "sayso autostart".`]
    : ['problem', `Another program holds ${port}. Do not type your passphrase at that address.`];
}

function permissions(folder: string): Finding {
  runtimeFolder();
  const present = ['', 'vault', 'store'].map((name) => join(folder, name)).filter((path) => existsSync(path));
  for (const path of [nearestExisting(folder), ...present]) {
    try {
      accessSync(path, constants.R_OK | constants.W_OK);
    } catch {
      return ['problem', `${path} cannot be read and written.`];
    }
  }
  if (process.platform === 'win32') return ['note', 'Who else can open the data folder was not checked.'];
  // Others may look into a folder that they cannot change.
  const open = present.find((path) => statSync(path).mode & (path === folder ? 0o022 : 0o077));
  if (open) return ['problem', `Other users can reach ${open}. Run "chmod go-rwx" on it.`];
  return [
    'ok',
    existsSync(join(folder, 'vault'))
      ? `Only you can use the vault in ${folder}.`
      : `There is no vault in ${folder} yet.`,
  ];
}

async function models(): Promise<Finding> {
  for (const part of MODEL_PARTS)
    await verified(
      part,
      await readFile(join(PWA_FOLDER, 'models', modelFileName(part))).catch(() => new Uint8Array()),
    );
  return ['ok', `All ${MODEL_PARTS.length} files have their pinned hashes.`];
}

function browser(): Finding {
  if (process.platform !== 'linux')
    return ['note', 'Your default browser is used. Sayso is tested in Chromium and Firefox.'];
  const folders = setting('PATH')?.split(delimiter) ?? [];
  const found = BROWSERS.filter((name) => folders.some((folder) => existsSync(join(folder, name))));
  return found.length > 0
    ? ['ok', found.join(', ')]
    : ['note', 'None was found on PATH. Sayso is tested in Chromium and Firefox.'];
}

async function isDiskEncrypted(folder: string): Promise<boolean | undefined> {
  if (process.platform === 'darwin') return (await askSystem('fdesetup', 'status'))?.includes('is On');
  const device = await askSystem(
    'findmnt',
    '--noheadings',
    '--nofsroot',
    '--first-only',
    '--output',
    'SOURCE',
    '--target',
    nearestExisting(folder),
  );
  const layers = device?.startsWith('/dev/')
    ? await askSystem('lsblk', '--inverse', '--list', '--noheadings', '--output', 'TYPE', device)
    : undefined;
  return layers?.split(/\s+/).includes('crypt');
}

async function disk(folder: string): Promise<Finding> {
  const isEncrypted = await isDiskEncrypted(folder);
  if (isEncrypted) return ['ok', 'It is on.'];
  return [
    'note',
    `${isEncrypted === undefined ? 'It cannot be told from here' : 'None was found'}. Without it, a disk can keep what Sayso has erased.`,
  ];
}

export const CHECKS: Record<string, (folder: string) => Finding | Promise<Finding>> = {
  Node: node,
  'Settings and port': port,
  Permissions: permissions,
  'Speech models': models,
  Browser: browser,
  'Disk encryption': disk,
};
