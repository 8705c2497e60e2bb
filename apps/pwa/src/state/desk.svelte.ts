import type { DraftKeeper } from '@sayso/notebook/draft-keeper';
import type { Draft, Note, Place, Revision } from '@sayso/protocol';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import type { Connection } from '../host/connection.ts';
import { explain, t } from '../locales/text.ts';
import { Dictation } from './dictation.svelte.ts';
import { Editor, type EditorSource } from './editor.svelte.ts';
import type { NoteList } from './note-list.svelte.ts';
import type { Qwen } from './qwen.svelte.ts';
import type { Toast } from './toast.svelte.ts';
import { timeZoneAt } from '@sayso/notebook/details';
import { MAX_NOTE_CHARACTERS, UNDO_SECONDS } from '@sayso/protocol/limits';
import type { Attaching } from './attaching.svelte.ts';

export type SafetyTopic = 'hiding' | 'disguise' | 'backup' | 'travel' | 'duress' | 'panic' | 'ephemeral';

export type View =
  | {
      readonly name:
        | 'home'
        | 'settings'
        | 'activity'
        | 'import'
        | 'check'
        | 'connectors'
        | 'bots'
        | 'assistant'
        | 'agents';
    }
  | { readonly name: 'place'; readonly place: Place }
  | { readonly name: 'export'; readonly ids: readonly string[] }
  | { readonly name: 'safety'; readonly page: SafetyTopic }
  | { readonly name: 'note'; readonly note: Note }
  | { readonly name: 'editor'; readonly editor: Editor };

/** What is open, and the ways of moving between notes without dropping a word. */
export class Desk {
  view = $state.raw<View>({ name: 'home' });
  readonly composer: Editor;
  readonly dictation: Dictation;
  /** The note that was just deleted, while that can be undone. */
  undoable = $state<string>();
  /** The editor whose text the keeper is holding. */
  #writer: Editor;
  #undoTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly keeper: DraftKeeper,
    private readonly list: NoteList,
    private readonly toast: Toast,
    private readonly qwen: Qwen,
    readonly attaching: Attaching,
    /** Text that waits in this window's lane. It is opened first, since the lane holds one draft. */
    stuck: Draft | undefined,
  ) {
    this.dictation = new Dictation(connection);
    const newest = list.drafts.find(({ editing }) => !editing);
    const first = stuck ?? (newest && Editor.continuing(newest));
    this.#writer = this.#editorOf(first);
    this.composer = first?.editing ? this.#editorOf(undefined) : this.#writer;
    if (first?.editing) this.view = { name: 'editor', editor: this.#writer };
    if (first) this.#writer.checkpoint();
  }

  /** Drafts that no editor here has open. */
  get otherDrafts(): NoteList['drafts'] {
    const open = [this.composer, ...(this.view.name === 'editor' ? [this.view.editor] : [])];
    return this.list.drafts.filter(
      ({ id }) => !open.some((editor) => [editor.id, editor.replaces?.id].includes(id)),
    );
  }

  goHome(): Promise<void> {
    return this.open({ name: 'home' });
  }

  openSettings(): Promise<void> {
    return this.open({ name: 'settings' });
  }

  async openNote(id: string): Promise<void> {
    try {
      await this.open({ name: 'note', note: await this.connection.call('notes.get', { id }) });
    } catch (error) {
      this.toast.show(explain(error));
    }
  }

  edit({ id, revision, text, heard, details, files }: Note): Promise<void> {
    const unfinished = this.otherDrafts.find(({ editing }) => editing?.id === id);
    if (unfinished) return this.openDraft(unfinished);
    return this.open({
      name: 'editor',
      editor: this.#editorOf({ text, heard, details, files, editing: { id, revision } }),
    });
  }

  /** The present state becomes a revision in its turn, so nothing is lost. */
  async restore({ id, revision, heard, details, files }: Note, earlier: Revision): Promise<void> {
    const restored = {
      text: earlier.text.slice(0, MAX_NOTE_CHARACTERS),
      details: earlier.kind === 'saved' ? earlier.details : details,
    };
    const editor = new Editor(() => undefined, { ...restored, heard, files, editing: { id, revision } });
    const note = await this.connection.call('notes.save', editor.draft());
    await this.open({ name: 'note', note });
    this.toast.show(t.revisions.restored);
  }

  openDraft(draft: Draft): Promise<void> {
    return this.open({ name: 'editor', editor: this.#editorOf(Editor.continuing(draft)) });
  }

  async save(editor: Editor): Promise<void> {
    await Promise.all([this.dictation.stop(), this.attaching.done]);
    if (editor.isTooLong) throw new SaysoError('too_large');
    if (!editor.isSaveable) return;
    const draft = editor.draft();
    const details = draft.editing ? draft.details : { notebook: this.list.filter.notebook, ...draft.details };
    const note = await this.connection.call('notes.save', {
      ...draft,
      details,
      timeZone: timeZoneAt(Date.now()),
    });
    editor.remove(draft);
    if (!draft.editing) this.list.showNew(note);
    if (editor !== this.composer) await this.open({ name: 'note', note });
    else if (this.view.name === 'editor') await this.goHome();
    this.toast.show(t.editor.saved);
  }

  async discard(editor: Editor): Promise<void> {
    await this.dictation.interrupt();
    const noteId = editor.editing?.id;
    editor.remove({ text: editor.text, files: [...editor.files] });
    await this.goHome();
    if (noteId) await this.openNote(noteId);
  }

  async delete({ id }: Note): Promise<void> {
    const { canUndo } = await this.connection.call('notes.delete', { id, isUndoable: true });
    this.list.picked?.delete(id);
    await this.goHome();
    if (!canUndo) {
      this.toast.show(t.note.deleted);
      return;
    }
    this.undoable = id;
    clearTimeout(this.#undoTimer);
    this.#undoTimer = setTimeout(() => (this.undoable = undefined), UNDO_SECONDS * 1000);
  }

  async undo(id: string): Promise<void> {
    await this.connection.call('notes.undelete', { id });
    this.undoable = undefined;
    await this.openNote(id);
  }

  /** Another window may have changed or deleted the note that is open. */
  async refreshOpenNote(): Promise<void> {
    const { view } = this;
    const editor = view.name === 'editor' ? view.editor : undefined;
    const id = view.name === 'note' ? view.note.id : editor?.editing?.id;
    if (id === undefined) return;
    try {
      const note = await this.connection.call('notes.get', { id });
      if (this.view === view && !editor) this.view = { name: 'note', note };
    } catch (error) {
      if (this.view !== view || !hasCode(error, 'not_found')) return;
      if (!editor?.isTouched) return this.goHome();
      editor.detach();
      this.toast.show(t.editor.deletedElsewhere);
    }
  }

  /** With no host, only what is being written stays on screen. */
  putAwaySavedText(): void {
    this.list.clear();
    if (this.view.name !== 'editor') this.view = { name: 'home' };
  }

  #editorOf(source: EditorSource | undefined): Editor {
    return new Editor((draft) => {
      this.keeper.update(draft);
    }, source);
  }

  async open(view: View): Promise<void> {
    await this.dictation.stop();
    const writer = view.name === 'editor' ? view.editor : this.composer;
    if (writer !== this.#writer) {
      await this.attaching.done;
      if (this.#writer.isTooLong || !(await this.keeper.settle())) {
        this.toast.show(
          this.#writer.isTooLong ? explain(new SaysoError('too_large')) : t.editor.stillWaiting,
        );
        return;
      }
      this.#writer = writer;
      void this.list.refresh();
    }
    this.dictation.problem = '';
    if (view.name !== this.view.name) this.toast.message = '';
    // A turn that cannot be seen must not carry on.
    if (view.name !== 'home' || this.view.name !== 'home') this.qwen.dismiss();
    this.view = view;
  }
}
