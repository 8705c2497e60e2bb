import { energyOf, SAMPLE_RATE, type Samples } from './audio/format.ts';
import type { Recogniser, Transcription, Turn, TurnListener, TurnProblem, TurnState } from './turn-types.ts';

/** However the speech goes on, the microphone is released this long after Stop. */
export const LONGEST_RELEASE_MS = 1_200;
const SAMPLES_PER_LEVEL = 1_024;
const SILENT_DECIBELS = -65;
const LOUD_DECIBELS = -15;

export interface AudioSink {
  /** 16 kHz mono, a few hundredths of a second at a time. */
  onSamples(samples: Samples): void;
  onEnd(problem?: TurnProblem): void;
  /** A microphone's own stream, which is live until `signal` aborts. */
  onStream?(stream: MediaStream, signal: AbortSignal): void;
}

/** Starts producing audio, and stops before `abort` returns. */
export type AudioSource = (sink: AudioSink, signal: AbortSignal) => void;

/**
 *     starting -> recording -> trailing -> decoding -> done
 *
 * Stages may be skipped but never revisited. The source runs in the first three.
 */
type Stage = 'starting' | 'recording' | 'trailing' | 'decoding' | 'done';

const SHOWN_AS: Record<Stage, TurnState> = {
  starting: 'starting',
  recording: 'recording',
  trailing: 'finishing',
  decoding: 'finishing',
  done: 'done',
};

export function levelOf(samples: Samples): number {
  const decibels = 10 * Math.log10(energyOf(samples) / samples.length);
  return Math.min(1, Math.max(0, (decibels - SILENT_DECIBELS) / (LOUD_DECIBELS - SILENT_DECIBELS))) || 0;
}

/** One turn of speech, from a source of audio to text. */
export class VoiceTurn implements Turn {
  readonly #listener: TurnListener;
  readonly #capture = new AbortController();
  #stage: Stage = 'starting';
  #transcription: Transcription | undefined;
  #samplesHeard = 0;
  #nextLevelAt = 0;
  #hasToldOutcome = false;
  #releaseTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(source: AudioSource, recogniser: Promise<Recogniser>, listener: TurnListener) {
    this.#listener = listener;
    listener.onState('starting');
    // Audio taken sooner would wait in memory as no text at all, and be lost with the page.
    recogniser
      .then((ready) => {
        if (this.#stage === 'done') return;
        this.#connect(ready);
        source(
          {
            onSamples: (samples) => {
              this.#hear(samples);
            },
            onEnd: (problem) => {
              this.#endCapture(problem);
            },
          },
          this.#capture.signal,
        );
      })
      .catch(() => {
        this.#finish('recogniser_failed');
      });
  }

  stop(): void {
    if (this.#stage === 'starting') this.#endCapture();
    if (this.#stage !== 'recording') return;
    this.#releaseTimer = setTimeout(() => {
      this.#endCapture();
    }, LONGEST_RELEASE_MS);
    this.#transcription?.release();
    this.#enter('trailing');
  }

  interrupt(): void {
    this.#endCapture();
  }

  #enter(stage: Stage): void {
    const isNews = SHOWN_AS[stage] !== SHOWN_AS[this.#stage];
    this.#stage = stage;
    if (isNews) this.#listener.onState(SHOWN_AS[stage]);
  }

  #report(problem: TurnProblem): void {
    this.#hasToldOutcome = true;
    this.#listener.onProblem(problem);
  }

  #hear(samples: Samples): void {
    if (this.#capture.signal.aborted) {
      samples.fill(0);
      return;
    }
    const level = levelOf(samples);
    this.#samplesHeard += samples.length;
    this.#transcription?.push(samples);
    if (this.#stage === 'starting') this.#enter('recording');
    if (this.#stage === 'recording' && this.#samplesHeard >= this.#nextLevelAt) {
      this.#nextLevelAt = this.#samplesHeard + SAMPLES_PER_LEVEL;
      this.#listener.onLevel(level, this.#samplesHeard / SAMPLE_RATE);
    }
  }

  #connect(recogniser: Recogniser): void {
    this.#transcription = recogniser.open({
      onProvisional: (text) => {
        this.#listener.onProvisional(text);
      },
      onPhrase: (text) => {
        this.#hasToldOutcome = true;
        this.#listener.onPhrase(text);
      },
      onPhraseLost: () => {
        this.#report('phrase_lost');
      },
      onOverloaded: () => {
        this.#endCapture('too_slow');
      },
      onHeardEnough: () => {
        this.#endCapture();
      },
      onEnd: (outcome) => {
        if (outcome === 'failed') this.#finish('recogniser_failed');
        else this.#finish(this.#hasToldOutcome ? undefined : 'nothing_heard');
      },
    });
  }

  #releaseSource(): void {
    this.#capture.abort();
    clearTimeout(this.#releaseTimer);
  }

  #endCapture(problem?: TurnProblem): void {
    if (this.#capture.signal.aborted) return;
    if (this.#stage === 'starting') {
      this.#finish(problem ?? 'nothing_heard');
      return;
    }
    this.#releaseSource();
    this.#transcription?.end();
    this.#enter('decoding');
    if (problem) this.#report(problem);
  }

  #finish(problem: TurnProblem | undefined): void {
    if (this.#stage === 'done') return;
    // Set first, so that a listener which answers the problem by stopping finds the turn over.
    this.#stage = 'done';
    this.#releaseSource();
    this.#transcription?.end();
    if (problem) this.#report(problem);
    this.#listener.onState('done');
  }
}
