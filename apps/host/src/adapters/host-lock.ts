import { join } from 'node:path';
import { DiskFile } from './disk-file.ts';
import { runtimePaths } from './paths.ts';

/**
 * Takes the right to be this folder's one host, or returns undefined. The lock on `vault` also stops a host
 * whose runtime folder is elsewhere. A vault that cannot be opened is reported when someone unlocks.
 */
export async function claimFolder(folder: string): Promise<{ release(): Promise<void> } | undefined> {
  const files = [
    await DiskFile.open(runtimePaths(folder).lock, 'a'),
    await DiskFile.open(join(folder, 'vault'), 'r+').catch(() => undefined),
  ].filter((file) => file !== undefined);
  const release = async (): Promise<void> => {
    await Promise.all(files.map((file) => file.close()));
  };
  if (files.every((file) => file.tryLock('exclusive'))) return { release };
  await release();
  return undefined;
}
