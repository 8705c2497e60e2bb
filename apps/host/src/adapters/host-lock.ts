import { join } from 'node:path';
import { DiskFile } from './disk-file.ts';
import { runtimePaths } from './paths.ts';

export interface Claim {
  release(): Promise<void>;
}

async function claim(file: DiskFile | undefined): Promise<Claim | undefined> {
  if (file?.tryLock('exclusive') !== false) return { release: async () => file?.close() };
  await file.close();
  return undefined;
}

/** Takes the right to be this folder's one host, or returns undefined. It touches nothing in the folder. */
export async function claimFolder(folder: string): Promise<Claim | undefined> {
  return claim(await DiskFile.open(runtimePaths(folder).lock, 'a'));
}

/** Also stops a host whose runtime folder is elsewhere. A vault that cannot be opened is reported when someone unlocks. */
export async function claimVault(folder: string): Promise<Claim | undefined> {
  return claim(await DiskFile.open(join(folder, 'vault'), 'r+').catch(() => undefined));
}
