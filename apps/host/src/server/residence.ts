import { existsSync, watchFile } from 'node:fs';
import { join } from 'node:path';
import { MemoryStorage, Serial, type Home, type Storage } from '@sayso/crypto';
import { SaysoError, type Outward } from '@sayso/protocol';
import { FileStorage } from '../adapters/file-storage.ts';
import { claimVault, type Claim } from '../adapters/host-lock.ts';
import { nativePrimitives } from '../adapters/native-primitives.ts';
import { markOfFolder } from '../adapters/paths.ts';
import { saveOutward } from '../config-edit.ts';
import { readConfig } from '../config.ts';
import { Wipe } from '../safety/wipe.ts';
import type { Residence, WipeCause } from '@sayso/notebook';

const WATCH_MS = 500;

/** Where this host keeps things: the data folder, or in ephemeral mode only memory. */
export class HostResidence implements Home, Residence {
  readonly primitives = nativePrimitives;
  readonly #memory = new MemoryStorage();
  readonly #edits = new Serial();
  /** Any process can edit config.toml, so it cannot quietly turn someone's notes into ones that vanish. */
  #mode: 'files' | 'memory' | 'unconfirmed' = 'unconfirmed';
  #claim: Claim | undefined;
  readonly #wasArmedOnDisk: boolean;
  /** Called when `vault` is removed from outside, as by a wipe that could not reach this host. */
  onVaultGone = (): void => undefined;

  private constructor(
    readonly folder: string,
    private lastOutward: Outward,
  ) {
    this.#wasArmedOnDisk = lastOutward.isPanicArmed;
  }

  static async open(folder: string, outward: Outward, isFlagged: boolean): Promise<HostResidence> {
    const residence = new HostResidence(folder, outward);
    if (isFlagged || !outward.startsEphemeral || !existsSync(join(folder, 'vault')))
      await residence.choose(isFlagged || outward.startsEphemeral);
    return residence;
  }

  get isEphemeral(): boolean {
    return this.#mode !== 'files';
  }

  get needsConfirming(): boolean {
    return this.#mode === 'unconfirmed';
  }

  get storage(): Storage {
    return this.isEphemeral ? this.#memory : new FileStorage(this.folder);
  }

  get mark(): string {
    return markOfFolder(this.folder);
  }

  async choose(isEphemeral: boolean): Promise<void> {
    if (!this.needsConfirming) throw new SaysoError('changed', 'That has been chosen already.');
    if (!isEphemeral && !(this.#claim ??= await claimVault(this.folder)))
      throw new SaysoError(
        'in_use',
        'Sayso is already running on this data folder. A second host is refused.',
      );
    this.#mode = isEphemeral ? 'memory' : 'files';
    if (isEphemeral) return;
    watchFile(join(this.folder, 'vault'), { interval: WATCH_MS, persistent: false }, (now, before) => {
      if (before.ino !== 0 && now.ino === 0) this.onVaultGone();
    });
  }

  /** A file that has become unreadable never drops the disguise. */
  outward(): Promise<Outward> {
    return this.#edits.run(async () => {
      const config = this.isEphemeral ? undefined : await readConfig(this.folder).catch(() => undefined);
      return (this.lastOutward = config?.outward ?? this.lastOutward);
    });
  }

  changeOutward(changes: Partial<Outward>): Promise<void> {
    return this.#edits.run(async () => {
      if (!this.isEphemeral) await saveOutward(this.folder, changes);
      this.lastOutward = { ...this.lastOutward, ...changes };
    });
  }

  /** In ephemeral mode the gesture still reaches the saved notes, if it was armed for them. */
  destroyKeys(cause: WipeCause): Promise<() => Promise<void>> {
    this.#memory.wipe();
    const reachesFolder = !this.isEphemeral || (cause === 'gesture' && this.#wasArmedOnDisk);
    const wipe = reachesFolder ? new Wipe(this.folder).destroyKeys() : undefined;
    return Promise.resolve(async () => wipe?.finish());
  }

  async close(): Promise<void> {
    await this.#claim?.release();
  }
}
