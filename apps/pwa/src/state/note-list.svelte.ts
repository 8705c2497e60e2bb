import { summaryOf } from '@sayso/notebook/search';
import type { KeptDraft, Labels, Note, NoteFilter, NoteSummary } from '@sayso/protocol';
import { SvelteSet } from 'svelte/reactivity';
import type { Connection } from '../host/connection.ts';
import { explain } from '../locales/text.ts';
import { coalesced } from './coalesce.ts';
import { MAX_PAGE_SIZE } from '@sayso/protocol/limits';

/** The first load is one screenful, however many notes there are. */
const STEP = 12;
const SPARE = 3 * STEP;
const RETRY_MS = 300;

interface Loaded {
  /** The filter that this answers. */
  readonly filter: NoteFilter;
  readonly offset: number;
  readonly notes: readonly NoteSummary[];
  readonly total: number;
  readonly isPartial?: boolean;
}

const NOTHING: Loaded = { filter: {}, offset: 0, notes: [], total: 0 };

/** The part of the list that is on show, and the drafts. */
export class NoteList {
  filter = $state.raw<NoteFilter>({});
  loaded = $state.raw(NOTHING);
  drafts = $state.raw<readonly KeptDraft[]>([]);
  labels = $state.raw<Labels>({ notebooks: [], tags: [] });
  problem = $state('');
  /** Present while entries are being chosen for an export. */
  picked = $state.raw<SvelteSet<string>>();
  #wanted = { offset: 0, limit: STEP };
  #retry: ReturnType<typeof setTimeout> | undefined;

  readonly #loadNotes = coalesced(async () => {
    clearTimeout(this.#retry);
    const [{ filter }, wanted] = [this, this.#wanted];
    try {
      const {
        notes,
        total = notes.length,
        isPartial,
      } = await this.connection.call('notes.list', {
        ...filter,
        ...wanted,
        mayBePartial: true,
      });
      this.loaded = { filter, offset: wanted.offset, notes, total, isPartial };
      this.problem = '';
      if (isPartial) this.#retry = setTimeout(() => void this.#loadNotes(), RETRY_MS);
    } catch (error) {
      if (this.connection.isOpen) this.problem = explain(error);
    }
  });

  readonly #loadDrafts = coalesced(async () => {
    this.drafts = await this.connection.call('drafts.list', {}).catch(() => this.drafts);
  });

  /** It waits for the index, so nothing waits for it. */
  readonly refreshLabels = coalesced(async () => {
    this.labels = await this.connection.call('notes.labels', {}).catch(() => this.labels);
  });

  constructor(private readonly connection: Connection) {}

  /** Whether anything but the order is set. */
  get isNarrowed(): boolean {
    return Object.entries<unknown>(this.loaded.filter).some(
      ([name, value]) => name !== 'order' && value !== undefined && (name !== 'search' || value),
    );
  }

  async refresh(): Promise<void> {
    await Promise.all([this.#loadNotes(), this.#loadDrafts()]);
  }

  narrow(changes: NoteFilter): void {
    this.filter = { ...this.filter, ...changes };
    this.#wanted = { offset: 0, limit: STEP };
    void this.#loadNotes();
  }

  clearFilter(): void {
    this.filter = {};
    this.narrow({});
  }

  /** Loads these rows and some to spare, a screenful before they run out. */
  reach(first: number, last: number): void {
    const { offset, limit } = this.#wanted;
    if (Math.max(0, first - STEP) >= offset && Math.min(last + STEP, this.loaded.total) <= offset + limit)
      return;
    const start = Math.max(0, first - SPARE);
    this.#wanted = { offset: start, limit: Math.min(last + SPARE - start, MAX_PAGE_SIZE) };
    if (start !== offset || this.#wanted.limit !== limit) void this.#loadNotes();
  }

  /** Lists a note that this window has just saved, without waiting to be told. */
  showNew(note: Note): void {
    const { notebook, order } = this.filter;
    const { offset, notes, total } = this.loaded;
    if (this.isNarrowed || order === 'happened' || offset > 0) {
      this.filter = { order, notebook: notebook === (note.details?.notebook ?? '') ? notebook : undefined };
      this.narrow({});
    } else if (!notes.some(({ id }) => id === note.id)) {
      this.loaded = { ...this.loaded, notes: [summaryOf(note), ...notes], total: total + 1 };
    }
  }

  async pickAll(): Promise<void> {
    for (const id of await this.connection.call('notes.ids', this.filter)) this.picked?.add(id);
  }

  startPicking(): void {
    this.picked = new SvelteSet();
  }

  clear(): void {
    [this.loaded, this.drafts, this.filter, this.problem, this.picked] = [NOTHING, [], {}, '', undefined];
    this.labels = { notebooks: [], tags: [] };
  }
}
