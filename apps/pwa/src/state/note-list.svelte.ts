import { previewOf } from '@sayso/notebook/search';
import type { KeptDraft, Note, NotePage, NoteSummary } from '@sayso/protocol';
import { MAX_PAGE_SIZE } from '@sayso/protocol/limits';
import type { Connection } from '../host/connection.ts';
import { explain } from '../locales/text.ts';
import { coalesced } from './coalesce.ts';

const PAGE_SIZE = 40;

/** The notes and drafts on show. */
export class NoteList {
  notes = $state.raw<readonly NoteSummary[]>([]);
  drafts = $state.raw<readonly KeptDraft[]>([]);
  hasMore = $state(false);
  search = $state('');
  /** The search that `notes` answers. */
  shownSearch = $state('');
  problem = $state('');
  #wanted = PAGE_SIZE;

  readonly refresh = coalesced(() => this.#load().catch((error: unknown) => (this.problem = explain(error))));

  constructor(private readonly connection: Connection) {}

  setSearch(search: string): void {
    this.search = search;
    this.#wanted = PAGE_SIZE;
    void this.refresh();
  }

  /** Lists a note that this window has just saved, without waiting to be told. */
  showNew({ id, text, heard, createdAt }: Note): void {
    if (this.search !== '') this.setSearch('');
    else
      this.notes = [
        { id, heard, createdAt, preview: previewOf(text) },
        ...this.notes.filter((note) => note.id !== id),
      ];
  }

  showMore(): void {
    this.#wanted = this.notes.length + PAGE_SIZE;
    void this.refresh();
  }

  clear(): void {
    this.notes = this.drafts = [];
    this.search = this.shownSearch = this.problem = '';
    this.hasMore = false;
  }

  async #load(): Promise<void> {
    const search = this.search.trim();
    const [page, drafts] = await Promise.all([this.#pages(search), this.connection.call('drafts.list', {})]);
    this.notes = page.notes;
    this.hasMore = page.hasMore;
    this.drafts = drafts;
    this.shownSearch = search;
    this.problem = '';
  }

  async #pages(search: string): Promise<NotePage> {
    const notes: NoteSummary[] = [];
    let hasMore = true;
    while (hasMore && notes.length < this.#wanted) {
      const limit = Math.min(this.#wanted - notes.length, MAX_PAGE_SIZE);
      const page = await this.connection.call('notes.list', { search, limit, past: notes.at(-1)?.id });
      notes.push(...page.notes);
      hasMore = page.hasMore;
    }
    return { notes, hasMore };
  }
}
