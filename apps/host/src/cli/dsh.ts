import { existsSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { explainDiskError } from '../adapters/disk-errors.ts';
import { changeDshPlugins } from '../adapters/own-programs.ts';
import { DSH_PLUGIN_FOLDER, setting } from '../adapters/paths.ts';

/** The built package's name, and its folder's name in DSH's home. */
const PLUGIN = 'sayso-dsh';

function dshHome(): string {
  return resolve(setting('DSH_HOME') ?? join(homedir(), '.dsh'));
}

/** A copy, so that rebuilding or moving Sayso cannot leave DSH unable to start. */
async function copyPlugin(copy: string, dataFolder: string): Promise<void> {
  await mkdir(copy, { recursive: true, mode: 0o700 });
  await cp(DSH_PLUGIN_FOLDER, copy, { recursive: true });
  // JSON is YAML too, and needs no thought about quoting.
  const patch = [{ insert: [{ id: 'sayso', name: PLUGIN, config: { dataFolder } }] }];
  await writeFile(join(copy, 'cordis.patch.yml'), `${JSON.stringify(patch, null, 2)}\n`);
}

export async function install(dataFolder: string): Promise<void> {
  const home = dshHome();
  const copy = join(home, PLUGIN);
  const isUpdate = existsSync(copy);
  try {
    await copyPlugin(copy, dataFolder).catch(explainDiskError);
    await changeDshPlugins(home, 'add', `./${PLUGIN}`);
  } catch (error) {
    if (!isUpdate) await rm(copy, { recursive: true, force: true });
    throw error;
  }
  console.log('Installed. Restart DSH, then approve its connection in Sayso.');
}

export async function remove(): Promise<void> {
  const home = dshHome();
  const copy = join(home, PLUGIN);
  if (!existsSync(copy)) {
    console.log(`The plugin is not installed in ${home}.`);
    return;
  }
  await changeDshPlugins(home, 'remove', PLUGIN);
  await rm(copy, { recursive: true }).catch(explainDiskError);
  console.log('Removed. Restart DSH. Its tools will no longer wait for Sayso.');
}
