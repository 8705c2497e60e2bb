import { createHash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, relative, sep, basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SaysoError } from '@sayso/protocol/errors';
import envPaths from 'env-paths';

/** Relative to the built command, in `apps/host/dist`. */
export const COMMAND = fileURLToPath(new URL('sayso.js', import.meta.url));
/** The package, or the `node_modules` that it was installed into, which holds its libraries too. */
export const PROGRAM_FOLDER = fileURLToPath(new URL('../../..', import.meta.url)).replace(
  /(?<=[\\/]node_modules)[\\/].*/,
  '',
);
export const DSH_PLUGIN_FOLDER = fileURLToPath(new URL('dsh-plugin', import.meta.url));
export const PWA_FOLDER = fileURLToPath(new URL('../../pwa/dist', import.meta.url));

export function setting(name: string): string | undefined {
  const value = process.env[name];
  return value === '' ? undefined : value;
}

export function withoutLinks(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(withoutLinks(dirname(path)), basename(path));
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

export function dataFolder(option: string | undefined): string {
  return withoutLinks(resolve(option ?? setting('SAYSO_HOME') ?? envPaths('sayso', { suffix: '' }).data));
}

/** Made if missing, and refused unless only this user can enter it. */
export function runtimeFolder(): string {
  const user = process.getuid?.();
  // TMPDIR differs between a terminal and a service, and the two must find each other.
  const base = setting('XDG_RUNTIME_DIR') ?? (user === undefined ? tmpdir() : '/tmp');
  const folder = join(base, `sayso-${user ?? 'user'}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (user !== undefined && (!stats.isDirectory() || stats.uid !== user || (stats.mode & 0o077) !== 0)) {
    throw new SaysoError(
      'forbidden',
      `${folder} must be a folder that only you can open. Remove it, then try again.`,
    );
  }
  return folder;
}

export function markOfFolder(folder: string): string {
  return createHash('sha256').update(folder).digest('hex').slice(0, 16);
}

/** Where the host of a data folder listens for local programs, and the lock that shows that it is alive. */
export function runtimePaths(folder: string): { socket: string; lock: string } {
  const name = markOfFolder(folder);
  const base = join(runtimeFolder(), name);
  return {
    socket: process.platform === 'win32' ? `\\\\.\\pipe\\sayso-${name}` : `${base}.sock`,
    lock: `${base}.lock`,
  };
}
