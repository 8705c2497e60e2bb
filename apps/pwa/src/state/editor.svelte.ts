import { randomHex } from '@sayso/crypto/random';
import { spaced } from '@sayso/notebook/phrases';
import type { Draft } from '@sayso/protocol';
import { MAX_NOTE_CHARACTERS } from '@sayso/protocol/limits';

export type EditorSource = Partial<Omit<Draft, 'id' | 'sequence'>> & { id?: string; sequence?: number };

/** Text being written: a new note, or a change to a saved one. */
export class Editor {
  /** What the text box holds. */
  typed = $state('');
  /** Recognised words that the text box has not taken yet, as while a keyboard is composing. */
  arriving = $state('');
  isHeard = $state(false);
  editing = $state.raw<Draft['editing']>();
  readonly id: string;
  readonly replaces: Draft['replaces'];
  #sequence: number;
  /** The phrase still being spoken. Only checkpoints hold it, in case the page dies before it is final. */
  #unfinished = '';

  constructor(
    private readonly onChange: (draft: Draft) => void,
    { id = randomHex(12), sequence = 0, text = '', heard = false, editing, replaces }: EditorSource = {},
  ) {
    this.id = id;
    this.replaces = replaces;
    this.#sequence = sequence;
    this.typed = text;
    this.isHeard = heard;
    this.editing = editing;
  }

  /** A stored draft goes on under a new id, so that it can never collide with a window that still has the old one. */
  static continuing({ id, sequence, text, heard, editing }: Draft): EditorSource {
    return { text, heard, editing, replaces: { id, sequence } };
  }

  get text(): string {
    return this.typed + spaced(this.typed, this.arriving);
  }

  get isTooLong(): boolean {
    return this.text.length > MAX_NOTE_CHARACTERS;
  }

  get sequence(): number {
    return this.#sequence;
  }

  get isTouched(): boolean {
    return this.#sequence > 0 || this.replaces !== undefined;
  }

  /** As much of the text as a draft can hold. */
  draft(): Draft {
    const { id, editing, replaces } = this;
    const text = this.text.slice(0, MAX_NOTE_CHARACTERS);
    return { id, sequence: this.#sequence, text, heard: this.isHeard, editing, replaces };
  }

  type(text: string): void {
    this.typed = text;
    if (this.text === '') this.isHeard = false;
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
    this.isHeard = true;
    this.checkpoint();
  }

  /** The text box has appended the arriving words, and now holds `text`. */
  absorb(text: string): void {
    this.typed = text;
    this.arriving = '';
  }

  /** Removes text that has been saved or discarded. Anything added since stays. */
  remove(gone: string): void {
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
