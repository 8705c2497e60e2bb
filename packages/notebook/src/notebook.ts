import { readJson, jsonChange, listJson, Serial, type Change, type Store } from '@sayso/crypto';
import type { Arrival, BackupStatus, CallInput, Draft, KeptDraft, Note } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { Coverage } from './coverage.ts';
import { tidyDetails } from './details.ts';
import { Drafts } from './drafts.ts';
import { Finder } from './finder.ts';
import { filesOfBoth, placeArrival, refuseIfInconsistent } from './merge.ts';
import { newestNotes, NOTE_PREFIX, noteChange, noteId, readNote, TIME_DIGITS } from './note-records.ts';
import { erasingRevisions, revisionChange, superseding } from './revisions.ts';
import { Shelf } from './shelf.ts';

/** A note that is deleted, but can still be had back. */
const TRASH_PREFIX = 'trash/';

/** Every change to notes, drafts and their files, one at a time. */
export class Notebook {
  readonly finder: Finder;
  readonly shelf: Shelf;
  readonly #drafts: Drafts;
  readonly #coverage: Coverage;
  readonly #turns = new Serial();

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
  ) {
    this.finder = new Finder(store, this.#turns);
    this.shelf = new Shelf(store);
    this.#drafts = new Drafts(store);
    this.#coverage = new Coverage(store);
  }

  async get(id: string): Promise<Note> {
    const note = await readNote(this.store, id);
    if (!note) throw new SaysoError('not_found', 'There is no such note.');
    return note;
  }

  /** Turns a draft into a note, keeps what it replaces, and erases the draft, in one commit. */
  save(draft: Draft): Promise<Note> {
    return this.#changing(async (dropped) => {
      const files = (await this.shelf.about(draft.files ?? [])).map(({ id }) => id);
      if (draft.text.trim() === '' && files.length === 0)
        throw new SaysoError('bad_request', 'An empty note is not saved.');
      await this.#refuseIfStale(draft);
      const before = draft.editing && (await this.#unchanged(draft.editing));
      const now = this.now();
      const id = before?.id ?? (await this.#nextId(now));
      const note: Note = {
        ...(before ?? { id, createdAt: now, timeZone: draft.timeZone }),
        revision: (before?.revision ?? 0) + 1,
        text: draft.text,
        heard: draft.heard || (before?.heard ?? false),
        details: tidyDetails(draft.details ?? {}),
        files: files.length > 0 ? files : undefined,
        updatedAt: now,
        backups: await this.#coverage.changing(id),
      };
      const changes = [
        noteChange(note),
        ...(await this.#drafts.retiring(draft, now)),
        ...(await this.shelf.owning(id, before?.files, files)),
      ];
      if (before) changes.push(superseding(before));
      if (draft.transcript)
        changes.push(
          revisionChange(id, { kind: 'heard', revision: note.revision, at: now, text: draft.transcript }),
        );
      dropped.push(...(before?.files ?? []), ...(await this.#drafts.filesBefore(draft)));
      await this.#commit(changes);
      this.finder.soFar?.set(note);
      return note;
    });
  }

  /** Takes the note out of every list, until `undelete` or `erase`. */
  trash(id: string): Promise<void> {
    return this.#turns.run(async () => {
      await this.#commit([{ key: NOTE_PREFIX + id }, jsonChange(TRASH_PREFIX + id, await this.get(id))]);
      this.finder.soFar?.delete(id);
    });
  }

  undelete(id: string): Promise<void> {
    return this.#turns.run(async () => {
      const trashed = await this.#trashed(id);
      if (!trashed) throw new SaysoError('not_found', 'That note has been erased.');
      const note = { ...trashed, backups: await this.#coverage.changing(id) };
      await this.#commit([{ key: TRASH_PREFIX + id }, noteChange(note)]);
      this.finder.soFar?.set(note);
    });
  }

  /** Erases the note with its revisions, its files and every unsaved edit of it. */
  erase(id: string, from: 'trash' | 'anywhere' = 'anywhere'): Promise<void> {
    return this.#changing(async (dropped) => {
      const note =
        (await this.#trashed(id)) ?? (from === 'anywhere' ? await readNote(this.store, id) : undefined);
      if (!note && from === 'trash') return;
      const edits = await this.#drafts.erasingEditsOf(id);
      dropped.push(...(note?.files ?? []), ...edits.files);
      await this.#commit([
        { key: NOTE_PREFIX + id },
        { key: TRASH_PREFIX + id },
        ...edits.changes,
        ...(await erasingRevisions(this.store, id)),
        ...(await this.shelf.owning(id, note?.files)),
      ]);
      this.finder.soFar?.delete(id);
    });
  }

  /** Finishes the erasures that a crash interrupted, apart from notes that can still be had back. */
  async tidy(isUndoable: (id: string) => boolean): Promise<void> {
    for (const { id } of await listJson<Note>(this.store, { prefix: TRASH_PREFIX }))
      if (!isUndoable(id)) await this.erase(id, 'trash');
    await this.#changing(async (dropped) => dropped.push(...(await this.shelf.leftovers())));
  }

  /** Returns how many notes were added or brought up to date. */
  merge(arrivals: readonly Arrival[]): Promise<number> {
    return this.#turns.run(async () => {
      arrivals.forEach(refuseIfInconsistent);
      let changes: Change[] = [];
      const notes: Note[] = [];
      for (const arrival of arrivals) {
        const { id, present, isNews } = await placeArrival(this.store, arrival);
        changes.push(...arrival.revisions.map((revision) => revisionChange(id, revision)));
        if (!isNews) continue;
        const files = filesOfBoth(present, arrival.note);
        const note = {
          ...arrival.note,
          id,
          files: files.length > 0 ? files : undefined,
          backups: await this.#coverage.changing(id),
        };
        // What this vault had becomes a revision even if the rest of the history never arrives.
        if (present) changes.push(superseding(present));
        const owning = await this.shelf.owning(id, present?.files, note.files);
        changes.push(noteChange(note), { key: TRASH_PREFIX + id }, ...owning);
        notes.push(note);

        // The next may share a file or a history with this one, and must see it.
        if (owning.length > 0 || note.revision > 1) changes = await this.#commit(changes).then(() => []);
      }
      if (changes.length > 0) await this.#commit(changes);
      this.finder.soFar?.setAll(notes);
      return notes.length;
    });
  }

  drafts(): Promise<KeptDraft[]> {
    return this.#turns.run(() => this.#drafts.list());
  }

  /** Checkpoints unsaved text. An empty draft is erased. */
  keep(draft: Draft): Promise<void> {
    return this.#changing(async (dropped) => {
      await this.#refuseIfStale(draft);
      dropped.push(...(await this.#drafts.filesBefore(draft)).filter((id) => !draft.files?.includes(id)));
      await this.#commit(await this.#drafts.keeping(draft, this.now()));
    });
  }

  appendToFile(chunk: CallInput<'files.append'>): Promise<void> {
    return this.#turns.run(async () => this.store.commit(await this.shelf.appending(chunk)));
  }

  async abandonFile(id: string): Promise<void> {
    await this.#changing((dropped) => Promise.resolve(dropped.push(id)));
  }

  async backupStatus(): Promise<BackupStatus> {
    const [{ count, provenAt, missed }, catalogue] = await Promise.all([
      this.#coverage.last(),
      this.finder.catalogue(),
    ]);
    const isMissed = new Set(missed);
    return {
      provenAt,
      notesInNoBackup: catalogue.count(({ id, backups }) => backups >= count || isMissed.has(id)),
    };
  }

  /** Call it before the snapshot is taken, and what it returns once the backup is proven. */
  async beginBackup(abandoned: AbortSignal): Promise<() => Promise<void>> {
    const prove = await this.#turns.run(() => Promise.resolve(this.#coverage.begin(abandoned)));
    return () => this.#turns.run(() => prove(this.now()));
  }

  /** Of the files that `change` lists as dropped, those that no note or draft then has are erased. */
  async #changing<T>(change: (dropped: string[]) => Promise<T>): Promise<T> {
    const [result, eraseFiles] = await this.#turns.run(async () => {
      const dropped: string[] = [];
      const changed = await change(dropped);
      const inDrafts =
        dropped.length > 0 ? (await this.#drafts.list()).flatMap(({ files = [] }) => files) : [];
      return [
        changed,
        await this.shelf.condemn([...new Set(dropped)].filter((id) => !inDrafts.includes(id))),
      ] as const;
    });
    await eraseFiles();
    return result;
  }

  async #commit(changes: readonly Change[]): Promise<void> {
    try {
      await this.store.commit(changes);
    } catch (error) {
      // A commit that failed late may still have happened.
      this.finder.forget();
      throw error;
    }
  }

  async #trashed(id: string): Promise<Note | undefined> {
    return readJson<Note>(this.store, TRASH_PREFIX + id);
  }

  async #refuseIfStale(draft: Draft): Promise<void> {
    if (await this.#drafts.isStale(draft))
      throw new SaysoError('conflict', 'A newer copy of this draft is kept.');
  }

  /** A clock that was set back must not bury a new note in the list. */
  async #nextId(now: number): Promise<string> {
    const [newest] = await newestNotes(this.store, 1);
    return noteId(Math.max(now, newest ? parseInt(newest.id.slice(0, TIME_DIGITS), 16) + 1 : 0));
  }

  async #unchanged({ id, revision }: { id: string; revision: number }): Promise<Note> {
    const note = await readNote(this.store, id);
    if (note?.revision !== revision)
      throw new SaysoError(
        'conflict',
        'This note was changed or deleted elsewhere. Your text was not saved over it.',
      );
    return note;
  }
}
