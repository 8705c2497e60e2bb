import { isUtf8 } from 'node:buffer';
import { constants, watch, type FSWatcher } from 'node:fs';
import { lstat, open, opendir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Files } from '@sayso/connectors';
import { redeem, type Grant } from '@sayso/policy';
import { canonicalJson } from '@sayso/policy/challenge';
import { SaysoError, type ConnectorDeed, type WriteEffect } from '@sayso/protocol';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { readSmallFile } from '../adapters/small-file.ts';
import { Confinement } from './confinement.ts';
import { mayBeRun } from '@sayso/connectors/may-be-run';
import { replaceFile } from '../adapters/disk-file.ts';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_ENTRIES = 2000;
const REWATCH_MS = 2000;

function explain(error: unknown): never {
  const code = systemCodeOf(error);
  throw code ? new SaysoError('request_failed', `The file could not be used (${code}).`) : error;
}

/** A connector's view of the disk. Paths given to it have been through `locate`. */
export class ConfinedFiles extends Confinement implements Files {
  async read(path: string): Promise<string> {
    const bytes = await readSmallFile(path, MAX_FILE_BYTES, constants.O_NOFOLLOW).catch(explain);
    if (!isUtf8(bytes) || bytes.includes(0))
      throw new SaysoError('request_failed', 'That file is not UTF-8 text. Save it as UTF-8.');
    return new TextDecoder().decode(bytes);
  }

  async list(path: string): Promise<{ name: string; isFolder: boolean }[]> {
    const entries = [];
    for await (const entry of await opendir(path).catch(explain)) {
      if (!this.isSaysos(join(path, entry.name)))
        entries.push({ name: entry.name, isFolder: entry.isDirectory() });
      if (entries.length > MAX_ENTRIES)
        throw new SaysoError('request_failed', `The folder has more than ${MAX_ENTRIES} entries.`);
    }
    return entries.sort((a, b) => a.name.localeCompare(b.name));
  }

  async describeWrite(path: string, text: string, isAppending: boolean): Promise<WriteEffect> {
    const stats = await stat(path).catch(() => undefined);
    // A second name could lie outside the folder.
    if (stats && (!stats.isFile() || stats.nlink > 1))
      throw new SaysoError('not_permitted', 'Refused: that is not an ordinary file.');
    return {
      type: 'write',
      path,
      text,
      mode: !stats ? 'create' : isAppending ? 'append' : 'replace',
      mayBeRun: mayBeRun(path, text, stats?.mode),
    };
  }

  async write(grant: Grant<ConnectorDeed>): Promise<void> {
    const { effect } = redeem(grant, 'connector').action;
    if (effect?.type !== 'write') throw new SaysoError('forbidden', 'That was not approved.');
    const { path, text, mode } = effect;
    const now = await this.describeWrite((await this.locate(path, [path])).path, text, mode === 'append');
    if (canonicalJson(now) !== canonicalJson(effect))
      throw new SaysoError('changed', 'The file changed after it was shown. Nothing was written.');
    if (mode === 'replace') return replaceFile(path, [Buffer.from(text)]).catch(explain);
    const flags =
      constants.O_WRONLY |
      constants.O_NOFOLLOW |
      (mode === 'append' ? constants.O_APPEND : constants.O_CREAT | constants.O_EXCL);
    await using file = await open(path, flags, 0o600).catch(explain);
    await file
      .writeFile(text)
      .then(() => file.datasync())
      .catch(explain);
  }

  async watch(declared: string, onChange: (path: string) => void, signal: AbortSignal): Promise<void> {
    const { path } = await this.locate(declared, [declared]);
    const isFolder = (await stat(path).catch(explain)).isDirectory();
    // Editors save by replacing, which a watch on the file itself would miss.
    const folder = isFolder ? path : join(path, '..');
    if (signal.aborted) return;
    const onEvent = (_event: string, name: string | null): void => {
      const changed = join(folder, name ?? '');
      const isWanted = isFolder ? !name?.startsWith('.') && !this.isSaysos(changed) : changed === path;
      if (isWanted)
        stat(changed).then(
          () => signal.aborted || onChange(changed),
          () => undefined,
        );
    };
    // A watch dies with its folder, so a folder that is made again is watched again.
    let watched: { watcher: FSWatcher; identity: string } | undefined;
    const follow = async (): Promise<void> => {
      const stats = await lstat(folder).catch(() => undefined);
      const identity = stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : undefined;
      if (identity === watched?.identity || signal.aborted) return;
      watched?.watcher.close();
      watched = identity
        ? {
            identity,
            watcher: watch(folder, { signal, persistent: false }, onEvent).on('error', () => undefined),
          }
        : undefined;
    };
    await follow().catch(explain);
    const timer = setInterval(
      () => (signal.aborted ? clearInterval(timer) : void follow().catch(() => undefined)),
      REWATCH_MS,
    ).unref();
  }
}
