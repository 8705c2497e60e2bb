import type { Cry, Status } from '@sayso/protocol';
import { allowKeeping, recall, remember, sweep, type Remembered } from '../browser/keeping.ts';
import { registerServiceWorker } from '../browser/service-worker.ts';
import { face } from './face.svelte.ts';

/** Keeps what this browser stores in step with the host, and notices when a vault that it knew has gone. */
export class Standing {
  #vaults: Remembered['vaults'] = {};
  #ephemeralVault: string | undefined;
  #folder: string | undefined;
  #saved = '';
  #isSettled = false;

  /** The disguise does not wait for the host, which may be stopped. */
  async recall(): Promise<void> {
    const remembered = await recall();
    if (!remembered) return;
    this.#vaults = remembered.vaults;
    this.#saved = JSON.stringify(remembered);
    await face.wear(remembered.outward, false);
  }

  isAboutUs({ folder }: Cry): boolean {
    return folder === this.#folder || folder in this.#vaults;
  }

  /** Another data folder on this port is not a wipe, and neither is a vault that cannot be read just now. */
  hasGone({ state, isEphemeral, folder, vault }: Status): boolean {
    const known = isEphemeral ? this.#ephemeralVault : this.#vaults[folder];
    return known !== undefined && state !== 'failed' && vault !== known;
  }

  async follow({ state, outward, isEphemeral, folder, vault }: Status): Promise<void> {
    await face.wear(outward, isEphemeral);
    this.#folder = folder;
    const isInUse = !isEphemeral && state !== 'needs_link';
    allowKeeping(isInUse);
    if (isEphemeral) {
      this.#ephemeralVault = vault;
      return;
    }
    const isFirstTime = !this.#isSettled;
    this.#isSettled = true;
    // A download that was under way during a wipe may have put something back.
    if (!isInUse && isFirstTime && this.#saved === '') await sweep();
    if (!isInUse) return;
    if (vault) this.#vaults = { ...this.#vaults, [folder]: vault };
    const remembered = { outward, vaults: this.#vaults };
    if (isFirstTime || this.#saved === '') registerServiceWorker();
    if (JSON.stringify(remembered) !== this.#saved) await remember(remembered);
    this.#saved = JSON.stringify(remembered);
  }
}
