import { MAX_NOTE_CHARACTERS } from '@sayso/protocol/limits';
import {
  startDictation,
  startSample,
  type Turn,
  type TurnListener,
  type TurnState,
} from '@sayso/voice/browser/index';
import { t } from '../locales/text.ts';
import type { Editor } from './editor.svelte.ts';
import { speech } from './speech.svelte.ts';
import type { Connection } from '../host/connection.ts';
import { keepRecording } from './recording.ts';

/** Room for the words that are still on their way when recording stops. */
const LAST_WORDS_CHARACTERS = 5000;

/** One voice turn at a time, writing into an editor. */
export class Dictation {
  state = $state<TurnState>('done');
  isSample = $state(false);
  level = $state(0);
  seconds = $state(0);
  provisional = $state('');
  problem = $state('');
  #turn: Turn | undefined;
  #done = Promise.resolve();
  #recorded = Promise.resolve();

  constructor(private readonly connection: Connection) {}

  /** Resolves when the last of a kept recording is stored. */
  get recorded(): Promise<void> {
    return this.#recorded;
  }

  get isListening(): boolean {
    return this.state === 'starting' || this.state === 'recording';
  }

  start(editor: Editor, source: 'microphone' | 'sample'): void {
    if (this.state !== 'done') return;
    this.state = 'starting';
    this.isSample = source === 'sample';
    this.level = this.seconds = 0;
    this.problem = '';
    this.#done = new Promise((done) => {
      const listener = this.#listenerFor(editor, done);
      this.#turn = this.isSample
        ? startSample(speech.load(), 'sample.wav', listener)
        : startDictation(speech.load(), listener, (stream, signal) =>
            this.#keepIfWanted(editor, stream, signal),
          );
    });
  }

  /** Resolves when the last words are in the editor. */
  stop(): Promise<void> {
    this.#turn?.stop();
    return this.#done.then(() => this.#recorded);
  }

  /** As `stop`, but the microphone is released at once. */
  interrupt(): Promise<void> {
    this.#turn?.interrupt();
    return this.#done.then(() => this.#recorded);
  }

  #keepIfWanted(editor: Editor, stream: MediaStream, signal: AbortSignal): void {
    if (!editor.keepsRecording) return;
    const failed = (): void => void (this.problem = t.files.recordingLost);
    if (editor.isFull) failed();
    else
      this.#recorded = keepRecording(this.connection, stream, signal, (id) => editor.attach(id)).catch(
        failed,
      );
  }

  #listenerFor(editor: Editor, done: () => void): TurnListener {
    return {
      onState: (state) => {
        const wasLeft = this.state === 'recording' && document.visibilityState === 'hidden';
        if (wasLeft) this.problem = t.editor.stoppedWhenHidden;
        this.state = state;
        if (state !== 'done') return;
        this.provisional = '';
        editor.hearPartly('');
        this.#turn = undefined;
        done();
      },
      onLevel: (level, seconds) => {
        this.level = level;
        this.seconds = seconds;
      },
      onProvisional: (text) => {
        this.provisional = text;
        // An empty one is followed by the final phrase, or by the end of the turn.
        if (text !== '') editor.hearPartly(text);
      },
      onPhrase: (phrase) => {
        editor.hear(phrase);
        if (editor.text.length < MAX_NOTE_CHARACTERS - LAST_WORDS_CHARACTERS) return;
        this.problem = t.editor.nearlyFull;
        this.#turn?.stop();
      },
      onProblem: (problem) => {
        if (problem === 'recogniser_failed') speech.forget();
        this.problem = t.speech.problems[problem];
      },
    };
  }
}
