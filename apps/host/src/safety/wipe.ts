import { randomFillSync } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { SaysoError } from '@sayso/protocol/errors';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { ownFilesIn, type OwnFiles } from './own-files.ts';
import { forgetService, hasService } from '../service/user-service.ts';

const PIECE_BYTES = 4 * 1024 * 1024;

/** While this exists, a `store` with no `vault` counts as nothing rather than as damage. */
const MARKER = 'vault.new';

/** Pauses after each piece, so that a large file need not hold up the host. */
function* overwrite(path: string): Generator<void> {
  if (!(fs.statSync(path).mode & 0o200)) fs.chmodSync(path, 0o600);
  const file = fs.openSync(path, 'r+');
  try {
    const { size } = fs.fstatSync(file);
    const piece = Buffer.allocUnsafe(Math.min(size, PIECE_BYTES));
    for (let at = 0; at < size;) {
      at += fs.writeSync(file, randomFillSync(piece), 0, Math.min(piece.length, size - at), at);
      yield;
    }
    fs.fdatasyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Erases Sayso's files from one data folder. Every step is tried, whatever became of the one before. */
export class Wipe {
  readonly #failures: string[] = [];
  #files: OwnFiles = { keys: [], rest: [], hasStrangeVault: false, hasSystemShortcut: false };
  #areKeysLeft = false;

  constructor(private readonly folder: string) {
    this.#areKeysLeft = !this.#try('the folder could not be read', () => (this.#files = ownFilesIn(folder)));
  }

  get hasAnything(): boolean {
    return this.#files.keys.length + this.#files.rest.length > 0;
  }

  /** Once this returns, nothing in the folder can be opened again. */
  destroyKeys(): this {
    for (const name of this.#files.keys) {
      const isGone = this.#try(`${name} could not be overwritten`, () => [
        ...overwrite(join(this.folder, name)),
      ]);
      this.#areKeysLeft ||= !isGone;
    }
    if (this.#files.rest.includes('store') && !fs.existsSync(join(this.folder, MARKER))) {
      this.#try(undefined, () => fs.closeSync(fs.openSync(join(this.folder, MARKER), 'wx', 0o600)));
      this.#files = { ...this.#files, keys: [...this.#files.keys, MARKER] };
    }
    if (this.#files.keys.includes('vault')) this.#remove('vault');
    return this;
  }

  /** Removes the rest, then throws if any step failed. */
  async finish(): Promise<void> {
    const { keys, rest, hasStrangeVault, hasSystemShortcut } = this.#files;
    for (const name of rest) {
      // A linked config.toml belongs to whatever keeps the person's settings, so only the link goes.
      if (name === 'store' || !this.#isLink(name)) await this.#overwriteSlowly(name);
      this.#remove(name);
    }
    if (keys.includes(MARKER) && !(rest.includes('store') && fs.existsSync(join(this.folder, 'store'))))
      this.#remove(MARKER);
    if (this.hasAnything) this.#try(undefined, () => this.#flushFolder());
    if (hasSystemShortcut) {
      const { unbindShortcut } = await import('./system-shortcut.ts');
      await unbindShortcut(this.folder).catch(() => this.#failures.push('the desktop kept its shortcut'));
    }
    if (hasService(this.folder))
      await forgetService(this.folder).catch(() =>
        this.#failures.push('the service that starts Sayso is still there'),
      );
    if (hasStrangeVault)
      this.#failures.push('a file named vault was left alone, since it does not look like Sayso’s');
    if (this.#failures.length === 0) return;
    const verdict =
      this.#areKeysLeft || hasStrangeVault
        ? 'THE NOTES MAY STILL BE READABLE'
        : 'The notes cannot be opened again, but traces are left';
    throw new SaysoError('not_wiped', `${verdict}. In ${this.folder}: ${this.#failures.join('; ')}.`);
  }

  async #overwriteSlowly(name: string): Promise<void> {
    const pieces = overwrite(join(this.folder, name));
    try {
      while (!pieces.next().done) await nextTurn();
    } catch (error) {
      this.#note(`${name} could not be overwritten`, error);
    }
  }

  #isLink(name: string): boolean {
    return fs.lstatSync(join(this.folder, name), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  }

  #remove(name: string): void {
    const path = join(this.folder, name);
    this.#try(`${name} could not be removed`, () => {
      if (!name.startsWith('config') && this.#isLink(name)) fs.unlinkSync(fs.realpathSync(path));
      fs.unlinkSync(path);
    });
  }

  #flushFolder(): void {
    const folder = fs.openSync(this.folder, 'r');
    try {
      fs.fsyncSync(folder);
    } finally {
      fs.closeSync(folder);
    }
  }

  #try(failure: string | undefined, step: () => unknown): boolean {
    try {
      step();
      return true;
    } catch (error) {
      return !this.#note(failure, error);
    }
  }

  /** Returns whether it was a failure. A file that has gone is none: the host and the command may both be wiping. */
  #note(failure: string | undefined, error: unknown): boolean {
    const code = systemCodeOf(error) ?? 'unknown';
    if (failure && code !== 'ENOENT') this.#failures.push(`${failure} (${code})`);
    return code !== 'ENOENT';
  }
}
