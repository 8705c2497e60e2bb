import {
  failureOf,
  SaysoError,
  type Outward,
  type RouteHandlers,
  type Status,
  type WatchEvent,
} from '@sayso/protocol';
import type { Doorkeeper } from './doorkeeper.ts';

export type WipeCause = 'gesture' | 'travel' | 'command';

/** Time for a page that has been told to hide to hand over its last keystrokes, and go. */
const PARTING_MS = 200;

/** Where the vault and the settings that are needed while locked are kept. */
export interface Residence {
  readonly mark: string;
  readonly isEphemeral: boolean;
  readonly needsConfirming: boolean;
  outward(): Promise<Outward>;
  changeOutward(changes: Partial<Outward>): Promise<void>;
  /** Resolves when the keys are gone, with the way to remove the rest. */
  destroyKeys(cause: WipeCause): Promise<() => Promise<void>>;
}

/** The routes that mean the same with and without a host. */
type SharedRoutes = Omit<RouteHandlers, '/safety/ephemeral' | '/safety/ephemeral/confirm'>;

/** Hiding, wiping and the settings that outlast a lock, for every window at once. */
export class Safety {
  constructor(
    private readonly residence: Residence,
    private readonly doorkeeper: Doorkeeper,
    readonly tell: (event: WatchEvent) => void,
  ) {}

  /** Nothing is made or restored until the person has said where it is to live. */
  refuseIfUnconfirmed(): void {
    if (this.residence.needsConfirming) throw new SaysoError('forbidden', 'Confirm ephemeral mode first.');
  }

  async status(link: string | undefined): Promise<Status> {
    const { residence } = this;
    const known = {
      outward: await residence.outward(),
      isEphemeral: residence.isEphemeral,
      folder: residence.mark,
    };
    if (residence.needsConfirming) return { ...known, state: 'confirm_ephemeral' };
    return this.doorkeeper.status(link).then(
      (door) => ({ ...known, ...door }),
      (error: unknown) => ({ ...known, state: 'failed', problem: failureOf(error) }),
    );
  }

  async hide(): Promise<void> {
    this.tell('hide');
    const deadline = performance.now() + PARTING_MS;
    while (this.doorkeeper.open && performance.now() < deadline)
      await new Promise((resolve) => setTimeout(resolve, 5));
    await this.doorkeeper.lock();
  }

  /** The keys in memory are gone before this first waits. */
  async wipe(cause: WipeCause, onKeysDestroyed?: () => void): Promise<void> {
    this.doorkeeper.open?.vault.zeroKeys();
    const destroyed = this.residence.destroyKeys(cause);
    this.doorkeeper.revokeLink();
    this.tell('hide');
    void this.doorkeeper.lock();
    const finish = await destroyed;
    onKeysDestroyed?.();
    this.tell('changed');
    await finish().finally(() => this.tell('changed'));
  }

  async restore(file: AsyncIterable<Uint8Array>, passphrase: string): Promise<void> {
    this.refuseIfUnconfirmed();
    await this.doorkeeper.restore(file, passphrase);
    this.tell('changed');
  }

  readonly handlers: SharedRoutes = {
    '/vault/status': ({ link }) => this.status(link),
    '/vault/create': ({ passphrase, link }) => {
      this.refuseIfUnconfirmed();
      return this.doorkeeper.create(passphrase, link).finally(() => this.tell('changed'));
    },
    '/vault/unlock': ({ passphrase }) => this.doorkeeper.unlock(passphrase),
    '/vault/lock': ({ keepsGate }) =>
      (keepsGate ? this.doorkeeper.lockNotes() : this.doorkeeper.lock()).then(() => ({})),

    '/safety/language': (changes, token) => {
      if (!this.doorkeeper.isLink(token)) this.doorkeeper.unlockedBy(token);
      return this.change(changes);
    },

    '/safety/disguise/profile': ({ profile, title = '' }, token) => {
      // The set-up link counts too, since the choice is best made before anything is installed.
      if (!this.doorkeeper.isLink(token)) this.doorkeeper.unlockedBy(token);
      return this.change({ profile, title });
    },

    '/safety/panic_tap_count': async ({ count, armed, passphrase }, token) => {
      const open = this.doorkeeper.unlockedBy(token);
      const { isPanicArmed } = await this.residence.outward();
      if (isPanicArmed || armed) {
        if (passphrase === undefined) throw new SaysoError('forbidden', 'That needs the passphrase.');
        await open.service.confirmPassphrase(passphrase);
      }
      return this.change({ panicTaps: count, isPanicArmed: armed ?? isPanicArmed });
    },

    '/safety/panic': async () => {
      if (!(await this.residence.outward()).isPanicArmed) throw new SaysoError('not_found', 'Not found.');
      await this.wipe('gesture');
      return {};
    },

    '/safety/travel': async ({ backup }, token) => {
      const backups = this.doorkeeper.unlockedBy(token).sessionOf(token)?.backups;
      if (!backups) throw new SaysoError('changed', 'There is no proven backup. Nothing was erased.');
      await backups.wipeIfCurrent(backup, () => this.wipe('travel'));
      return {};
    },

    '/safety/shortcut': ({ shortcut }, token) => {
      this.doorkeeper.unlockedBy(token);
      return this.change({ hideShortcut: shortcut });
    },

    '/safety/forget': () => Promise.resolve({}),
  };

  async change(changes: Partial<Outward>): Promise<Record<string, never>> {
    await this.residence.changeOutward(changes);
    this.tell('changed');
    return {};
  }
}
