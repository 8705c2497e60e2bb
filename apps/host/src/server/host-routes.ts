import type { Doorkeeper, Safety } from '@sayso/notebook';
import { SaysoError, type RouteHandlers } from '@sayso/protocol';
import { bindShortcut, unbindShortcut } from '../safety/system-shortcut.ts';
import type { HostResidence } from './residence.ts';

/** Adds what only a host can do: the desktop's shortcut, and ephemeral mode. */
export function hostRoutes(safety: Safety, doorkeeper: Doorkeeper, residence: HostResidence): RouteHandlers {
  return {
    ...safety.handlers,

    '/safety/shortcut': async ({ shortcut, isSystemWide }, token) => {
      doorkeeper.unlockedBy(token);
      const { folder, isEphemeral } = residence;
      // A desktop stores its shortcuts.
      if (isEphemeral) return safety.change({ hideShortcut: shortcut });
      if (!isSystemWide && (await residence.outward()).isShortcutSystemWide) await unbindShortcut(folder);
      const command = isSystemWide ? await bindShortcut(folder, shortcut) : undefined;
      await safety.change({ hideShortcut: shortcut, isShortcutSystemWide: isSystemWide && !command });
      return { command };
    },

    '/safety/ephemeral': ({ atNextStart }, token) => {
      doorkeeper.unlockedBy(token);
      if (residence.isEphemeral) throw new SaysoError('forbidden', 'Nothing is stored in ephemeral mode.');
      return safety.change({ startsEphemeral: atNextStart });
    },

    '/safety/ephemeral/confirm': async ({ isWanted }, token) => {
      if (isWanted) doorkeeper.requireLink(token);
      await residence.choose(isWanted);
      if (!isWanted) doorkeeper.revokeLink();
      return safety.change({});
    },
  };
}
