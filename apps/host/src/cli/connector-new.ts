import { cp, mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SaysoError } from '@sayso/protocol/errors';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { scaffoldFiles } from './connector-scaffold.ts';
import { name as connectorName } from '@sayso/connectors/manifest';

/** Relative to the built command, in `apps/host/dist`. */
const SDK_FOLDER = fileURLToPath(new URL('../../../packages/connectors/sdk', import.meta.url));

function cannotWrite(dir: string, error: unknown): SaysoError {
  return new SaysoError(
    'disk_failed',
    `A connector cannot be made at ${dir} (${systemCodeOf(error) ?? 'unknown'}).`,
  );
}

async function refuseUnlessEmpty(dir: string): Promise<void> {
  const entries = await readdir(dir).catch((error: unknown) => {
    if (systemCodeOf(error) === 'ENOENT') return [];
    throw cannotWrite(dir, error);
  });
  if (entries.length > 0)
    throw new SaysoError('already_exists', `${dir} is not empty. Name a new folder, or an empty one.`);
}

async function writeProject(dir: string, name: string): Promise<void> {
  for (const [path, text] of Object.entries(scaffoldFiles(name))) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), text, { flag: 'wx' });
  }
  await cp(SDK_FOLDER, join(dir, 'sdk'), { recursive: true });
}

export async function newConnector(dir: string): Promise<void> {
  const name = basename(resolve(dir));
  if (!connectorName.safeParse(name).success) {
    throw new SaysoError(
      'bad_request',
      'The folder names the connector: a letter, then up to 30 letters, digits, hyphens or underscores, with no two underscores together, ending in a letter or digit.',
    );
  }
  await refuseUnlessEmpty(dir);
  await writeProject(dir, name).catch((error: unknown) => {
    throw cannotWrite(dir, error);
  });
  console.log(`Made the connector ${name} in ${resolve(dir)}. Next, in that folder:

  npm install
  npm run build
  sayso connector test . greet --input '{"name":"world"}'
  sayso connector keygen --out ../author.key
  sayso connector sign . --key ../author.key
  sayso connector install .`);
}
