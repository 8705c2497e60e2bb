import type { ActivityItem, ActivityPage } from '@sayso/protocol';
import type { Connection } from '../host/connection.ts';
import { explain, t } from '../locales/text.ts';
import { coalesced } from './coalesce.ts';

const PAGE_SIZE = 30;

/** The part of the audit trail that is on show. */
export class History {
  page = $state.raw<ActivityPage>();
  problem = $state('');
  #wanted = PAGE_SIZE;

  readonly refresh = coalesced(() => this.#load().catch((error: unknown) => (this.problem = explain(error))));

  constructor(private readonly connection: Connection) {}

  showMore(): Promise<void> {
    this.#wanted += PAGE_SIZE;
    return this.refresh();
  }

  async #load(): Promise<void> {
    const items: ActivityItem[] = [];
    let page: ActivityPage;
    do {
      page = await this.connection.call('activity.list', { limit: PAGE_SIZE, past: items.at(-1)?.id });
      items.push(...page.items);
    } while (page.hasMore && items.length < this.#wanted);
    this.page = { ...page, items };
    this.problem = '';
  }
}

/** Undefined for an event that is not a request. */
export function stateOf({
  event,
  reason,
  isInProgress,
  exitCode,
}: ActivityItem): keyof typeof t.activity.states | undefined {
  switch (event) {
    case 'asked':
      return isInProgress ? 'waiting' : 'notDone';
    case 'approved':
    case 'allowed':
      return isInProgress ? 'running' : 'unknown';
    case 'done':
      return exitCode === undefined ? 'done' : 'ran';
    case 'refused':
      return 'notDone';
    case 'failed':
      return reason === 'changed' || reason === 'cannot_start' ? 'notDone' : 'stopped';
    default:
      return undefined;
  }
}
