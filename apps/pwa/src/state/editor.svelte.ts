import { randomHex } from '@sayso/crypto/random';
import { spaced, withinTranscriptLimit } from '@sayso/notebook/phrases';
import type { Details, Draft } from '@sayso/protocol';
import { MAX_FIELD_CHARACTERS, MAX_FILES_PER_NOTE, MAX_NOTE_CHARACTERS } from '@sayso/protocol/limits';

export type EditorSource = Partial<Omit<Draft, 'id' | 'sequence'>> & { id?: string; sequence?: number };

/** Text being written: a new note, or a change to a saved one. */
export class Editor {
  /** What the text box holds. */
  typed = $state('');
  /** Recognised words that the text box has not taken yet, as while a keyboard is composing. */
  arriving = $state('');
  isHeard = $state(false);
  editing = $state.raw<Draft['editing']>();
  details = $state.raw<Details>({});
  files = $state.raw<readonly string[]>([]);
  /** Chosen anew for each note. */
  keepsRecording = $state(false);
  unattached = $state('');
  readonly id: string;
  readonly replaces: Draft['replaces'];
  #sequence: number;
  #transcript: string;
  /** The phrase still being spoken. Only checkpoints hold it, in case the page dies before it is final. */
  #unfinished = '';

  constructor(
    private readonly onChange: (draft: Draft) => void,
    {
      id = randomHex(12),
      sequence = 0,
      text = '',
      heard = false,
      transcript = '',
      details = {},
      files = [],
      keepsRecording = false,
      unattached = '',
      editing,
      replaces,
    }: EditorSource = {},
  ) {
    this.id = id;
    this.replaces = replaces;
    this.#sequence = sequence;
    this.#transcript = transcript;
    this.details = details;
    this.files = files;
    this.keepsRecording = keepsRecording;
    this.unattached = unattached;
    this.typed = text;
    this.isHeard = heard;
    this.editing = editing;
  }

  /** A stored draft goes on under a new id, so that it can never collide with a window that still has the old one. */
  static continuing({ id, sequence, ...contents }: Draft): EditorSource {
    return { ...contents, replaces: { id, sequence } };
  }

  get text(): string {
    return this.typed + spaced(this.typed, this.arriving);
  }

  get isTooLong(): boolean {
    return this.text.length > MAX_NOTE_CHARACTERS;
  }

  get isSaveable(): boolean {
    return this.text.trim() !== '' || this.files.length > 0;
  }

  get isFull(): boolean {
    return this.files.length >= MAX_FILES_PER_NOTE;
  }

  get sequence(): number {
    return this.#sequence;
  }

  get isTouched(): boolean {
    return this.#sequence > 0 || this.replaces !== undefined;
  }

  /** As much of the text as a draft can hold. */
  draft(): Draft {
    const { id, details, editing, replaces } = this;
    const text = this.text.slice(0, MAX_NOTE_CHARACTERS);
    return {
      id,
      sequence: this.#sequence,
      text,
      heard: this.isHeard,
      transcript: this.#transcript || undefined,
      details,
      files: [...this.files],
      keepsRecording: this.keepsRecording || undefined,
      unattached: this.unattached || undefined,
      editing,
      replaces,
    };
  }

  type(text: string): void {
    this.typed = text;
    if (this.text === '') [this.isHeard, this.#transcript] = [false, ''];
    this.checkpoint();
  }

  describe(changes: Details): void {
    this.details = { ...this.details, ...changes };
    this.checkpoint();
  }

  attach(id: string): void {
    this.files = [...this.files, id].slice(0, MAX_FILES_PER_NOTE);
    this.checkpoint();
  }

  expect(files: readonly File[]): void {
    this.unattached = files
      .map(({ name }) => name)
      .join(', ')
      .slice(0, MAX_FIELD_CHARACTERS);
    this.checkpoint();
  }

  keepRecording(isWanted: boolean): void {
    this.keepsRecording = isWanted;
    this.checkpoint();
  }

  removeFile(id: string): void {
    this.files = this.files.filter((each) => each !== id);
    this.checkpoint();
  }

  hearPartly(words: string): void {
    if (words === this.#unfinished) return;
    this.#unfinished = words;
    this.checkpoint();
  }

  hear(phrase: string): void {
    this.#unfinished = '';
    this.arriving += spaced(this.arriving, phrase);
    this.#transcript =
      withinTranscriptLimit(this.#transcript + spaced(this.#transcript, phrase)) ?? this.#transcript;
    this.isHeard = true;
    this.checkpoint();
  }

  /** The text box has appended the arriving words, and now holds `text`. */
  absorb(text: string): void {
    this.typed = text;
    this.arriving = '';
  }

  /** Removes what has been saved or discarded. Anything added since stays. */
  remove({ text: gone, files = [] }: Pick<Draft, 'text' | 'files'>): void {
    this.files = this.files.filter((id) => !files.includes(id));
    [this.details, this.#transcript, this.keepsRecording, this.unattached] = [{}, '', false, ''];
    const rest = this.text.startsWith(gone) ? this.text.slice(gone.length).trimStart() : this.text;
    this.arriving = '';
    this.editing = undefined;
    this.type(rest);
  }

  /** Makes this a new note rather than a change to an old one. */
  detach(): void {
    this.editing = undefined;
    this.checkpoint();
  }

  checkpoint(): void {
    this.#sequence++;
    const draft = this.draft();
    const text = (draft.text + spaced(draft.text, this.#unfinished)).slice(0, MAX_NOTE_CHARACTERS);
    this.onChange({ ...draft, text, heard: draft.heard || this.#unfinished !== '' });
  }
}
