import type { WebSocket } from '@fastify/websocket';
import { SaysoError, type Outward, type RouteHandlers, type Status, type WatchEvent } from '@sayso/protocol';
import { failureOf } from '../failure.ts';
import { bindShortcut, unbindShortcut } from '../safety/system-shortcut.ts';
import type { Doorkeeper } from './doorkeeper.ts';
import type { Residence } from './residence.ts';

type SafetyHandlers = Pick<RouteHandlers, Extract<keyof RouteHandlers, `/safety/${string}`>>;

/** Hiding, wiping and the settings that outlast a lock, for every window at once. */
export class Safety {
  readonly #windows = new Set<WebSocket>();

  constructor(
    private readonly residence: Residence,
    private readonly doorkeeper: Doorkeeper,
  ) {}

  /** A window only listens here. */
  watch(socket: WebSocket): void {
    this.#windows.add(socket);
    socket.on('message', () => socket.terminate()).on('close', () => this.#windows.delete(socket));
  }

  tell(event: WatchEvent): void {
    for (const socket of this.#windows) socket.send(event);
  }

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

  hide(): Promise<void> {
    this.tell('hide');
    return this.doorkeeper.lock();
  }

  /** The keys, in memory and on the disk, are gone before this first waits. */
  async wipe(onKeysDestroyed?: () => void): Promise<void> {
    this.doorkeeper.open?.vault.zeroKeys();
    const finish = this.residence.destroyKeys();
    onKeysDestroyed?.();
    this.doorkeeper.revokeLink();
    void this.hide();
    this.tell('changed');
    await finish().finally(() => this.tell('changed'));
  }

  readonly handlers: SafetyHandlers = {
    '/safety/disguise/profile': ({ profile, title = '' }, token) => {
      // The set-up link counts too, since the choice is best made before anything is installed.
      if (!this.doorkeeper.isLink(token)) this.doorkeeper.unlockedBy(token);
      return this.#change({ profile, title });
    },

    '/safety/panic_tap_count': async ({ count, armed, passphrase }, token) => {
      const open = this.doorkeeper.unlockedBy(token);
      const { isPanicArmed } = await this.residence.outward();
      if (isPanicArmed || armed) {
        if (passphrase === undefined) throw new SaysoError('forbidden', 'That needs the passphrase.');
        await open.service.confirmPassphrase(passphrase);
      }
      return this.#change({ panicTaps: count, isPanicArmed: armed ?? isPanicArmed });
    },

    '/safety/panic': async () => {
      if (!(await this.residence.outward()).isPanicArmed) throw new SaysoError('not_found', 'Not found.');
      await this.wipe();
      return {};
    },

    '/safety/travel': async ({ backup }, token) => {
      const backups = this.doorkeeper.unlockedBy(token).sessionOf(token)?.backups;
      if (!backups) throw new SaysoError('changed', 'There is no proven backup. Nothing was erased.');
      await backups.wipeIfCurrent(backup, () => this.wipe());
      return {};
    },

    '/safety/shortcut': async ({ shortcut, isSystemWide }, token) => {
      this.doorkeeper.unlockedBy(token);
      const { folder, isEphemeral } = this.residence;
      // A desktop stores its shortcuts.
      if (isEphemeral) return this.#change({ hideShortcut: shortcut });
      if (!isSystemWide && (await this.residence.outward()).isShortcutSystemWide)
        await unbindShortcut(folder);
      const command = isSystemWide ? await bindShortcut(folder, shortcut) : undefined;
      await this.#change({ hideShortcut: shortcut, isShortcutSystemWide: isSystemWide && !command });
      return { command };
    },

    '/safety/ephemeral': ({ atNextStart }, token) => {
      this.doorkeeper.unlockedBy(token);
      if (this.residence.isEphemeral)
        throw new SaysoError('forbidden', 'Nothing is stored in ephemeral mode.');
      return this.#change({ startsEphemeral: atNextStart });
    },

    '/safety/ephemeral/confirm': async ({ isWanted }, token) => {
      if (isWanted) this.doorkeeper.requireLink(token);
      await this.residence.choose(isWanted);
      if (!isWanted) this.doorkeeper.revokeLink();
      return this.#change({});
    },

    '/safety/forget': () => Promise.resolve({}),
  };

  async #change(changes: Partial<Outward>): Promise<Record<string, never>> {
    await this.residence.changeOutward(changes);
    this.tell('changed');
    return {};
  }
}
