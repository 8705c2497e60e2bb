export type TurnState = 'starting' | 'recording' | 'finishing' | 'done';

export type TurnProblem =
  | 'microphone_denied'
  | 'no_microphone'
  | 'microphone_busy'
  | 'microphone_lost'
  | 'recogniser_failed'
  | 'phrase_lost'
  | 'too_slow'
  | 'nothing_heard';

export interface TurnListener {
  /** 'recording' comes only once samples arrive; 'done' comes exactly once, last, after all text. */
  onState(state: TurnState): void;
  /** Level from 0 to 1, about 15 times a second. */
  onLevel(level: number, elapsedSeconds: number): void;
  /** The phrase so far. Each call replaces the last; '' when `onPhrase` supersedes it. */
  onProvisional(text: string): void;
  /** Final text, in order. */
  onPhrase(text: string): void;
  /** The turn carries on after 'phrase_lost'. After any other problem it ends. */
  onProblem(problem: TurnProblem): void;
}

export interface Turn {
  /** The normal end. Keeps listening briefly if speech continues. */
  stop(): void;
  /** Releases the microphone before returning. What was already heard is still delivered. */
  interrupt(): void;
}

export interface TranscriptionListener {
  onProvisional(text: string): void;
  onPhrase(text: string): void;
  /** One phrase could not be decoded. The others still arrive. */
  onPhraseLost(): void;
  /** So much audio is waiting that the caller should stop sending it. */
  onOverloaded(): void;
  /** Speech has ended since `release`, so no more audio is wanted. */
  onHeardEnough(): void;
  /** The last call, after all text. */
  onEnd(outcome: 'finished' | 'failed'): void;
}

/** One stream of 16 kHz mono audio on its way to becoming text. */
export interface Transcription {
  /** Takes the samples over: they are zeroed or detached afterwards. */
  push(samples: Float32Array<ArrayBuffer>): void;
  /** Asks to end as soon as nobody is speaking. */
  release(): void;
  /** No more audio is coming. */
  end(): void;
}

export interface Recogniser {
  open(listener: TranscriptionListener): Transcription;
}
