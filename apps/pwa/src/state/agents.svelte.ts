import type { ConnectedAgent, Place } from '@sayso/protocol';
import type { Connection } from '../host/connection.ts';
import { isHosted } from '../host/kind.ts';
import { coalesced } from './coalesce.ts';
import { kept } from './kept-gate.svelte.ts';

export class Agents {
  connected = $state.raw<readonly ConnectedAgent[]>([]);
  places = $state.raw<readonly Place[]>([]);

  readonly refresh = coalesced(async () => {
    if (!isHosted) return;
    const list = await this.connection.call('agents.list', {}).catch(() => undefined);
    if (list) [this.connected, kept.isNotifying] = [list.agents, list.isNotifying];
    this.places = await this.connection.call('places.list', {}).catch(() => []);
  });

  constructor(private readonly connection: Connection) {}
}
