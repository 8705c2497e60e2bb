import { decodeJson, jsonChange, listJson, randomHex, Serial, type Change, type Store } from '@sayso/crypto';
import type { BackupStatus, Draft, KeptDraft, Note, NotePage, NoteQuery } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { Drafts } from './drafts.ts';
import { previewOf, SearchIndex, termsOf } from './search.ts';
import { Coverage } from './coverage.ts';

const PREFIX = 'note/';
const TIME_DIGITS = 12;
/** Saves get a turn between pages of indexing. */
const INDEX_PAGE = 1000;

export function noteChange(note: Note): Change {
  return jsonChange(PREFIX + note.id, note);
}

/** Ids sort by time, so the newest notes are read without an index. */
export function noteId(time: number): string {
  return time.toString(16).padStart(TIME_DIGITS, '0') + randomHex(6);
}

export class Notebook {
  readonly #drafts: Drafts;
  readonly #coverage: Coverage;
  readonly #turns = new Serial();
  #index: { readonly notes: SearchIndex; readonly built: Promise<void> } | undefined;

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
  ) {
    this.#drafts = new Drafts(store);
    this.#coverage = new Coverage(store);
  }

  /** Newest first. */
  async list({ search = '', past, limit }: NoteQuery): Promise<NotePage> {
    const terms = termsOf(search);
    const notes = await (terms.length === 0
      ? this.#newest(limit + 1, past)
      : this.#matching(terms, limit + 1, past));
    return {
      notes: notes.slice(0, limit).map(({ id, text, heard, createdAt }) => ({
        id,
        heard,
        createdAt,
        preview: previewOf(text, terms[0]),
      })),
      hasMore: notes.length > limit,
    };
  }

  async get(id: string): Promise<Note> {
    const note = await this.#find(id);
    if (!note) throw new SaysoError('not_found', 'There is no such note.');
    return note;
  }

  /** Turns a draft into a note, and erases the draft, in one commit. */
  save(draft: Draft): Promise<Note> {
    return this.#turns.run(async () => {
      if (draft.text.trim() === '') throw new SaysoError('bad_request', 'An empty note is not saved.');
      await this.#refuseIfStale(draft);
      const changed = await (draft.editing ? this.#edited(draft, draft.editing) : this.#created(draft));
      const note = { ...changed, backups: await this.#coverage.changing(changed.id) };
      await this.#commit([noteChange(note), ...(await this.#drafts.retiring(draft, this.now()))]);
      this.#index?.notes.set(note);
      return note;
    });
  }

  /** Erases the note and every unsaved edit of it. */
  delete(id: string): Promise<void> {
    return this.#turns.run(async () => {
      await this.#commit([{ key: PREFIX + id }, ...(await this.#drafts.erasingEditsOf(id))]);
      this.#index?.notes.delete(id);
    });
  }

  drafts(): Promise<KeptDraft[]> {
    return this.#turns.run(() => this.#drafts.list());
  }

  /** Checkpoints unsaved text. An empty draft is erased. */
  keep(draft: Draft): Promise<void> {
    return this.#turns.run(async () => {
      await this.#refuseIfStale(draft);
      await this.#commit(await this.#drafts.keeping(draft, this.now()));
    });
  }

  async backupStatus(): Promise<BackupStatus> {
    const [{ count, provenAt, missed }, index] = await Promise.all([this.#coverage.last(), this.index()]);
    const isMissed = new Set(missed);
    return {
      provenAt,
      notesInNoBackup: index.count(({ id, backups }) => backups >= count || isMissed.has(id)),
    };
  }

  /** Call it before the snapshot is taken, and what it returns once the backup is proven. */
  async beginBackup(abandoned: AbortSignal): Promise<() => Promise<void>> {
    const prove = await this.#turns.run(() => Promise.resolve(this.#coverage.begin(abandoned)));
    return () => this.#turns.run(() => prove(this.now()));
  }

  /** Builds the search index, unless that has been done. */
  async index(): Promise<SearchIndex> {
    if (!this.#index) {
      const notes = new SearchIndex();
      this.#index = { notes, built: this.#fill(notes) };
    }
    const { notes, built } = this.#index;
    try {
      await built;
    } catch (error) {
      this.#index = undefined;
      throw error;
    }
    return notes;
  }

  async #fill(index: SearchIndex): Promise<void> {
    await this.store.health();
    let past: string | undefined;
    do {
      past = await this.#turns.run(async () => {
        const notes = await this.#newest(INDEX_PAGE, past);
        for (const note of notes) index.set(note);
        return notes.at(-1)?.id;
      });
    } while (past !== undefined);
  }

  async #commit(changes: readonly Change[]): Promise<void> {
    try {
      await this.store.commit(changes);
    } catch (error) {
      // A commit that failed late may still have happened.
      this.#index = undefined;
      throw error;
    }
  }

  async #refuseIfStale(draft: Draft): Promise<void> {
    if (await this.#drafts.isStale(draft))
      throw new SaysoError('conflict', 'A newer copy of this draft is kept.');
  }

  async #created({ text, heard }: Draft): Promise<Note> {
    const now = this.now();
    const [newest] = await this.#newest(1);
    // A clock that was set back must not bury a new note in the list.
    const order = Math.max(now, newest ? parseInt(newest.id.slice(0, TIME_DIGITS), 16) + 1 : 0);
    return { id: noteId(order), revision: 1, text, heard, createdAt: now, updatedAt: now, backups: 0 };
  }

  async #edited({ text, heard }: Draft, { id, revision }: { id: string; revision: number }): Promise<Note> {
    const note = await this.#find(id);
    if (note?.revision !== revision) {
      throw new SaysoError(
        'conflict',
        'This note was changed or deleted elsewhere. Your text was not saved over it.',
      );
    }
    return { ...note, revision: revision + 1, text, heard: heard || note.heard, updatedAt: this.now() };
  }

  async #find(id: string): Promise<Note | undefined> {
    return decodeJson(await this.store.get(PREFIX + id)) as Note | undefined;
  }

  #newest(limit: number, past?: string): Promise<Note[]> {
    const query = { prefix: PREFIX, direction: 'descending', limit, past: past && PREFIX + past } as const;
    return listJson(this.store, query) as Promise<Note[]>;
  }

  async #matching(terms: readonly string[], limit: number, past?: string): Promise<Note[]> {
    const ids = (await this.index()).find(terms, limit, past);
    return (await Promise.all(ids.map((id) => this.#find(id)))).filter((note) => note !== undefined);
  }
}
