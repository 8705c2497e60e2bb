import type { BotStatus, InstalledConnector } from '@sayso/protocol';
import type { Connection } from '../host/connection.ts';
import { isHosted } from '../host/kind.ts';
import { coalesced } from './coalesce.ts';

export class Connectors {
  installed = $state.raw<readonly InstalledConnector[]>([]);
  bots = $state.raw<readonly BotStatus[]>([]);

  readonly refresh = coalesced(async () => {
    if (!isHosted) return;
    const installed = await this.connection.call('connectors.list', {}).catch(() => this.installed);
    // A form that is being filled in hangs from these.
    if (JSON.stringify(installed) !== JSON.stringify(this.installed)) this.installed = installed;
    this.bots = await this.connection.call('bots.list', {}).catch(() => this.bots);
  });

  constructor(private readonly connection: Connection) {}

  get usable(): InstalledConnector[] {
    return this.installed.filter(({ isEnabled, isRevoked }) => isEnabled && !isRevoked);
  }

  /** Those that a note can be sent through. */
  get senders(): InstalledConnector[] {
    return this.usable.filter(({ actions }) => actions.some(({ name }) => name === 'send'));
  }
}
