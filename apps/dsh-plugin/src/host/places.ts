import type { Order, Place } from '@sayso/protocol/agent-wire';
import { MAX_TITLE_CHARACTERS, type Errand, type Showing } from '../tab-wire.ts';
import type { Registries, Session, Workspace } from './dsh.ts';

export interface Tab {
  /** False if the tab refused, closed or was too slow. */
  perform(errand: Errand): Promise<boolean>;
}

interface Membership {
  readonly session: Session;
  readonly workspace: Workspace;
}

interface Binding extends Membership {
  readonly id: string;
  /** The order whose capture the tab holds. */
  capture?: number;
}

/** Binds each tab to the session object and workspace that it shows. A binding that ends never comes back. */
export class Places {
  readonly #tabs = new Map<Tab, { showing: Showing; binding?: Binding }>();
  #announced = '[]';

  constructor(
    private readonly dsh: Registries,
    private readonly announce: (places: Place[]) => void,
  ) {}

  /** Null for a tab that shows no session, or has closed. */
  show(tab: Tab, showing: Showing | null): void {
    if (showing) this.#tabs.set(tab, { ...this.#tabs.get(tab), showing });
    else this.#tabs.delete(tab);
    this.review();
  }

  /** Call it whenever a session or a workspace may have changed. */
  review(): void {
    const places: Place[] = [];
    const tabsOn = new Map<Session, number>();
    for (const entry of this.#tabs.values()) {
      const now = this.#membershipOf(entry.showing.session);
      if (entry.binding?.session !== now?.session || entry.binding?.workspace.id !== now?.workspace.id)
        entry.binding = now && { ...now, id: crypto.randomUUID() };
      if (!now || !entry.binding) continue;
      const count = (tabsOn.get(now.session) ?? 0) + 1;
      tabsOn.set(now.session, count);
      places.push({
        id: entry.binding.id,
        title: count === 1 ? entry.showing.title : `${entry.showing.title} (${count})`,
        workspace: now.workspace.title.slice(0, MAX_TITLE_CHARACTERS),
      });
    }
    const listed = JSON.stringify(places);
    if (listed === this.#announced) return;
    this.#announced = listed;
    this.announce(places);
  }

  /** For a new connection to Sayso, which numbers its orders afresh. */
  renew(): void {
    for (const entry of this.#tabs.values()) entry.binding = undefined;
    this.#announced = '[]';
    this.review();
  }

  async obey(order: Order & { readonly order: number }): Promise<boolean> {
    this.review();
    const [tab, { binding } = {}] =
      [...this.#tabs].find(([, entry]) => entry.binding?.id === order.place) ?? [];
    if (!tab || !binding) return false;
    const session = binding.session.id;
    if (order.do === 'capture') {
      binding.capture = order.order;
      return tab.perform({ do: 'capture', session });
    }
    if (binding.capture !== order.capture) return false;
    binding.capture = undefined;
    return tab.perform({ do: 'insert', session, text: order.text });
  }

  #membershipOf(id: string): Membership | undefined {
    const { sessions, workspaceRegistry } = this.dsh;
    const session = sessions.get(id);
    const [workspace, another] = workspaceRegistry.list().filter(({ sessionIds }) => sessionIds.includes(id));
    if (!session || !workspace || another || workspaceRegistry.archivedSessionIds.includes(id))
      return undefined;
    return { session, workspace };
  }
}
