import type { Serial, Store } from '@sayso/crypto';
import type { Note, NotePage, NoteQuery } from '@sayso/protocol';
import { Catalogue } from './catalogue.ts';
import { newestNotes, readNote } from './note-records.ts';
import { summaryOf } from './search.ts';

/** Saves get a turn between pages of indexing. */
const INDEX_PAGE = 500;
/** How long a search that may be partial waits for the rest. */
const PATIENCE_MS = 30;

const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Lists and searches. The newest notes come at once, and all else waits for the catalogue. */
export class Finder {
  #building: { readonly catalogue: Catalogue; readonly built: Promise<void>; isBuilt: boolean } | undefined;

  /** `turns` are the notebook's, so that a page of indexing never overlaps a change. */
  constructor(
    private readonly store: Store,
    private readonly turns: Serial,
  ) {}

  /** As far as it has got, for keeping in step with a change. */
  get soFar(): Catalogue | undefined {
    return this.#building?.catalogue;
  }

  forget(): void {
    this.#building = undefined;
  }

  async catalogue(): Promise<Catalogue> {
    if (!this.#building) {
      const catalogue = new Catalogue();
      this.#building = { catalogue, built: this.#fill(catalogue), isBuilt: false };
    }
    const building = this.#building;
    try {
      await building.built;
    } catch (error) {
      this.forget();
      throw error;
    }
    building.isBuilt = true;
    return building.catalogue;
  }

  async list({ offset = 0, limit, mayBePartial, ...filter }: NoteQuery): Promise<NotePage> {
    const isPlain =
      offset === 0 &&
      filter.notebook === undefined &&
      Object.values(filter).every((value) => !value || value === 'recorded');
    if (isPlain && !filter.search && !filter.tag) {
      const notes = await newestNotes(this.store, limit);
      const known = this.#building?.isBuilt ? this.#building.catalogue.size : undefined;
      return {
        notes: notes.map((note) => summaryOf(note)),
        total: notes.length < limit ? notes.length : known,
      };
    }
    const whole = this.catalogue();
    const catalogue = await (mayBePartial
      ? Promise.race([whole, pause(PATIENCE_MS).then(() => this.soFar ?? whole)])
      : whole);
    const isPartial = !this.#building?.isBuilt || undefined;
    const { cards, words } = catalogue.find(filter);
    const notes = await this.many(cards.slice(offset, offset + limit).map(({ id }) => id));
    return { notes: notes.map((note) => summaryOf(note, words)), total: cards.length, isPartial };
  }

  /** Those that exist. */
  async many(ids: readonly string[]): Promise<Note[]> {
    return (await Promise.all(ids.map((id) => readNote(this.store, id)))).filter(
      (note) => note !== undefined,
    );
  }

  async #fill(catalogue: Catalogue): Promise<void> {
    // Checking a large store takes a while, and the newest notes are the likeliest to be sought.
    await this.turns.run(async () => catalogue.setAll(await newestNotes(this.store, INDEX_PAGE)));
    await this.store.health();
    let past: string | undefined;
    do {
      past = await this.turns.run(async () => {
        const notes = await newestNotes(this.store, INDEX_PAGE, past);
        catalogue.setAll(notes);
        return notes.at(-1)?.id;
      });
    } while (past !== undefined);
  }
}
