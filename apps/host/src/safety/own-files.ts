// The data folder may be anything, such as a home folder, so a name alone never makes a file Sayso's.
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EXTENT_BYTES, VAULT_BYTES } from '@sayso/crypto/sizes';
import { parse } from 'smol-toml';
import { TOP_LEVEL_KEYS } from '../config-keys.ts';

const MAX_SMALL_BYTES = 1024 * 1024;

/** Other programs' files have these too. */
const COMMON_KEYS = ['port', 'title', 'language', 'shell', 'audit'];

export interface OwnFiles {
  /** The files that hold keys. */
  readonly keys: readonly string[];
  readonly rest: readonly string[];
  readonly hasStrangeVault: boolean;
  readonly hasSystemShortcut: boolean;
}

/** Undefined unless it is, or leads to, a regular file. */
function look(path: string): { size: number; isLink: boolean } | undefined {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  try {
    const stats = statSync(path);
    return stats.isFile() ? { size: stats.size, isLink } : undefined;
  } catch {
    return undefined;
  }
}

function settingsIn(path: string): Record<string, unknown> {
  try {
    return parse(new TextDecoder().decode(readFileSync(path)));
  } catch {
    return {};
  }
}

/** Throws if the folder cannot be searched. */
export function ownFilesIn(folder: string): OwnFiles {
  const [vault, store, unfinished] = ['vault', 'store', 'vault.new'].map((name) => look(join(folder, name)));
  const isWholeVault = vault?.size === VAULT_BYTES;
  const isWholeStore = store !== undefined && store.size > 0 && store.size % EXTENT_BYTES === 0;
  const isUnfinished = unfinished?.isLink === false && [0, VAULT_BYTES].includes(unfinished.size);
  // A damaged file is vouched for by its whole partner, but never through a link.
  const isVault = isWholeVault || (isWholeStore && vault?.isLink === false && vault.size <= MAX_SMALL_BYTES);
  const isStore = isWholeStore || ((isWholeVault || isUnfinished) && store?.isLink === false);
  const isOurFolder = isVault || isStore || isUnfinished;

  const configs = ['config.toml.new', 'config.toml'].flatMap((name) => {
    if ((look(join(folder, name))?.size ?? Infinity) > MAX_SMALL_BYTES) return [];
    const settings = settingsIn(join(folder, name));
    const keys = Object.keys(settings);
    const known = keys.filter((key) => TOP_LEVEL_KEYS.includes(key));
    const isTelling = known.some((key) => !COMMON_KEYS.includes(key));
    const isOurs = isOurFolder
      ? isTelling || known.length === keys.length
      : isTelling && known.length === keys.length;
    return isOurs ? [{ name, settings }] : [];
  });
  return {
    keys: [...(isVault ? ['vault'] : []), ...(isUnfinished ? ['vault.new'] : [])],
    rest: [...(isStore ? ['store'] : []), ...configs.map(({ name }) => name)],
    hasStrangeVault: vault !== undefined && !isVault,
    hasSystemShortcut: configs.some(({ settings }) => settings.system_shortcut === true),
  };
}
