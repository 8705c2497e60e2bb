import { isUtf8 } from 'node:buffer';
import { access, constants, lstat, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { SaysoError } from '@sayso/protocol/errors';
import { ifMissing } from '../adapters/disk-errors.ts';
import { replaceFile } from '../adapters/disk-file.ts';
import { withoutLinks } from '../adapters/paths.ts';
import { readSmallFile } from '../adapters/small-file.ts';

const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;

/** Empty if there is no file. A byte-order mark is kept. */
export async function readSettings(path: string): Promise<string> {
  const bytes = await readSmallFile(path, MAX_SETTINGS_BYTES).catch(ifMissing);
  if (!bytes) {
    if (await lstat(path).catch(ifMissing))
      throw new SaysoError('bad_config', 'it is a link to a missing file');
    return '';
  }
  if (!isUtf8(bytes) || bytes.includes(0)) throw new SaysoError('bad_config', 'it must be saved as UTF-8');
  return Buffer.from(bytes).toString();
}

/** Replaces the file in one step, behind any link, and keeps its permissions. */
export async function replaceSettings(link: string, before: string, after: string): Promise<void> {
  const path = withoutLinks(link);
  await access(path, constants.W_OK).catch(ifMissing);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await replaceFile(path, [Buffer.from(after)], {
    async beforeRename() {
      if ((await readSettings(path)) !== before)
        throw new SaysoError('changed', 'another program changed it meanwhile');
    },
  });
}
