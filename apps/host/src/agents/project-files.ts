import { existsSync, realpathSync } from 'node:fs';
import { lstat, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { SaysoError } from '@sayso/protocol';
import { ifMissing } from '../adapters/disk-errors.ts';
import { isInside, setting, withoutLinks } from '../adapters/paths.ts';
import { fromHome, type Confinement } from '../connectors/confinement.ts';

/** Any of these may be a link to a file with an ordinary name. */
const SETTINGS = [
  '.git',
  '.mcp.json',
  '.dsh',
  'CLAUDE.md',
  'AGENTS.md',
  'GEMINI.md',
  ...['.claude', '.codex', '.gemini'].flatMap((folder) =>
    ['', 'settings.json', 'settings.local.json', 'hooks', 'hooks.json', 'config.toml', 'CLAUDE.md'].map(
      (name) => join(folder, name),
    ),
  ),
];

const foldersAbove = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];

function isAgentSetting(real: string): boolean {
  const usual = [homedir(), ...foldersAbove(real)].flatMap((folder) =>
    SETTINGS.map((name) => join(folder, name)),
  );
  const moved = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'DSH_HOME'].flatMap((name) => setting(name) ?? []);
  return [...usual, ...moved].some((path) => existsSync(path) && isInside(real, realpathSync(path)));
}

/** Its last parts need not exist yet. Rejects on a link to nowhere. */
async function realPlace(path: string): Promise<string> {
  const isThere = await lstat(path).catch(ifMissing);
  return isThere || dirname(path) === path
    ? realpath(path)
    : join(await realPlace(dirname(path)), basename(path));
}

export async function locateEdit(
  path: string,
  folder: string,
  confinement: Confinement,
): Promise<string | undefined> {
  if (!isAbsolute(path) && (!isAbsolute(folder) || folder.split(/[\\/]/).includes('..'))) return undefined;
  try {
    const written = resolve(folder, path);
    const real = await realPlace(written);
    if (written.includes(`${sep}.`) || basename(written) !== basename(real) || isAgentSetting(real))
      return undefined;
    const stats = await stat(real).catch(ifMissing);
    // A file with a second name may also be somewhere else.
    return confinement.isSaysos(real) || (stats && (!stats.isFile() || stats.nlink > 1)) ? undefined : real;
  } catch {
    return undefined;
  }
}

export async function locateProject(typed: string, confinement: Confinement): Promise<string> {
  const folder = fromHome(typed.replace(/^(["'])(.*)\1$/, '$2'));
  const real = isAbsolute(folder) ? await realpath(folder).catch(() => undefined) : undefined;
  const home = withoutLinks(homedir());
  const isProject =
    real &&
    (await stat(real)).isDirectory() &&
    !isInside(home, real) &&
    dirname(real) !== real &&
    !confinement.isSaysos(real) &&
    !real.split(sep).some((part) => part.startsWith('.'));
  if (!isProject) throw new SaysoError('bad_folder', 'Give the whole path of one project’s folder.');
  return real;
}
