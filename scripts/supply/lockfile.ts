import { readFileSync } from 'node:fs';

export interface Locked {
  name?: string;
  version: string;
  license?: string;
  integrity?: string;
  resolved?: string;
  link?: boolean;
  inBundle?: boolean;
  hasInstallScript?: boolean;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** By folder, relative to the root, which is itself the empty string. */
export const LOCKED = new Map(
  Object.entries(
    (JSON.parse(readFileSync('package-lock.json', 'utf8')) as { packages: Record<string, Locked> }).packages,
  ),
);

export function lockedAt(folder: string): Locked {
  const locked = LOCKED.get(folder);
  if (!locked) throw new Error(`${folder} is not in package-lock.json. Run "npm ci".`);
  return locked;
}

export function nameAt(folder: string): string {
  return lockedAt(folder).name ?? folder.replace(/^.*node_modules\//, '');
}

/** The folder in which Node finds `name` when the package in `from` imports it. */
export function locate(name: string, from = ''): string {
  const parts = from.split('/').filter(Boolean);
  for (let depth = parts.length; depth >= 0; depth--) {
    const folder = [...parts.slice(0, depth), 'node_modules', name].join('/');
    if (LOCKED.has(folder)) return folder;
  }
  throw new Error(`${name} is not in package-lock.json.`);
}

export function withDependencies(folders: string[]): string[] {
  const found = new Set(folders);
  for (const folder of found)
    for (const name of Object.keys(lockedAt(folder).dependencies ?? {})) found.add(locate(name, folder));
  return [...found];
}
