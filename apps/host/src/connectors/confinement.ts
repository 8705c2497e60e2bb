import { lstat, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { notPermitted } from '@sayso/policy/capabilities';
import { isInside, PROGRAM_FOLDER, runtimeFolder, withoutLinks } from '../adapters/paths.ts';

/** Through these a process's memory and devices can be read as files. */
const SYSTEM_VIEWS = process.platform === 'win32' ? [] : ['/proc', '/sys', '/dev'];

export const fromHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

/** Where a path really leads. Its last part need not exist, but must not be a link to nowhere. */
async function realPlace(path: string): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real) return real;
  const parent = await realpath(dirname(path)).catch(() => undefined);
  const isDangling = await lstat(path).then(Boolean, () => false);
  // One answer for "missing" and "outside", so that a guest cannot probe what exists.
  if (!parent || isDangling) throw outside();
  return join(parent, basename(path));
}

const outside = (): Error =>
  notPermitted('that is not in a folder that it declared, or its folder does not exist');

/** Keeps paths inside what a connector declared, and away from Sayso itself. */
export class Confinement {
  /** Looked up at first use, so that an ephemeral run which needs no files never touches the saved vault. */
  #own: readonly string[] | undefined;

  constructor(private readonly dataFolder: string) {}

  isSaysos(path: string): boolean {
    // A data file may itself be a link to another disk.
    const data = ['', 'vault', 'store', 'config.toml'].map((name) => join(this.dataFolder, name));
    this.#own ??= [...data, PROGRAM_FOLDER, process.execPath, runtimeFolder(), ...SYSTEM_VIEWS].map(
      withoutLinks,
    );
    // Some disks ignore letter case.
    return this.#own.some((own) => isInside(path.toLowerCase(), own.toLowerCase()));
  }

  async locate(asked: string, roots: readonly string[]): Promise<{ path: string; root: string }> {
    const declared = roots.map(fromHome);
    const path = await realPlace(resolve(declared[0] ?? sep, fromHome(asked)));
    const real = await Promise.all(declared.map((root) => realPlace(root).catch(() => undefined)));
    const root = real.find((each) => each !== undefined && isInside(path, each));
    if (root === undefined) throw outside();
    if (this.isSaysos(path)) throw notPermitted('that belongs to Sayso or the system');
    return { path, root };
  }
}
