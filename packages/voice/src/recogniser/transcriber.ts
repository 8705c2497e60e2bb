import { framesIn, type Samples } from '../audio/format.ts';
import type { SpeechModels } from '../models/load-models.ts';
import type { Reading } from '../models/moonshine.ts';
import type { Transcription, TranscriptionListener } from '../turn-types.ts';
import { Hearing } from './hearing.ts';
import type { Pace, Span } from './segmenter.ts';

const MOST_FRAMES_HELD = framesIn(180);
/** After Stop, a gap this long means that the speech is over, not between two words. */
const QUIET_AFTER_RELEASE = framesIn(0.2);
const FRAMES_BETWEEN_PREVIEWS = framesIn(0.7);
/** This includes the quiet lead. With less than a word to go on, the model invents one. */
const SHORTEST_PREVIEW = framesIn(1.1);
/** A sound that fools the detector tends to be read as bare punctuation or as another script. */
const ENGLISH = /[a-z0-9]/i;

/** Lets queued messages, and so new audio, in. A timer would do it too, but browsers slow those down. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Turns one stream of audio into phrases. One loop does the most urgent work first: a complete phrase, then
 * (if live) the open phrase as soon as a pause starts, in case it is the last, then a preview.
 */
export class Transcriber implements Transcription {
  readonly #models: SpeechModels;
  readonly #listener: TranscriptionListener;
  readonly #isLive: boolean;
  readonly #hearing: Hearing;
  #state: 'listening' | 'released' | 'draining' | 'ended' = 'listening';
  #hasFailed = false;
  #isOverloaded = false;
  #work: Promise<void> | undefined;
  /** The latest early attempt at the open phrase. It has no reading if it failed. */
  #early: { span: Span; reading: Reading | undefined } | undefined;
  #nextPreviewFrame = 0;

  constructor(models: SpeechModels, listener: TranscriptionListener, pace: Pace) {
    this.#models = models;
    this.#listener = listener;
    this.#isLive = pace === 'live';
    this.#hearing = new Hearing(models.createDetector(), pace);
  }

  push(samples: Samples): void {
    if (this.#isOpen()) this.#hearing.tape.append(samples);
    samples.fill(0);
    if (this.#hearing.tape.framesHeld > MOST_FRAMES_HELD && !this.#isOverloaded) {
      this.#isOverloaded = true;
      this.#listener.onOverloaded();
    }
    this.#wake();
  }

  release(): void {
    if (this.#state === 'listening') this.#state = 'released';
    this.#wake();
  }

  end(): void {
    if (!this.#isOpen()) return;
    this.#hearing.tape.completeFrame();
    this.#state = 'draining';
    this.#wake();
  }

  /** Resolves when there is nothing to do without more audio. Readers of files wait here between chunks. */
  async idle(): Promise<void> {
    while (this.#work) await this.#work;
  }

  #isOpen(): boolean {
    return this.#state === 'listening' || this.#state === 'released';
  }

  #wake(): void {
    if (this.#state !== 'ended') this.#work ??= this.#run();
  }

  async #run(): Promise<void> {
    for (;;) {
      await this.#listen();
      // Choosing and going idle happen in one tick, so audio that arrives meanwhile is never missed.
      const job = this.#nextJob();
      if (!job) break;
      await job;
    }
    this.#work = undefined;
    if (this.#state !== 'draining') return;
    this.#state = 'ended';
    this.#hearing.erase();
    if (this.#early?.reading) this.#listener.onProvisional('');
    this.#early = undefined;
    this.#listener.onEnd(this.#hasFailed ? 'failed' : 'finished');
  }

  async #listen(): Promise<void> {
    const hearing = this.#hearing;
    try {
      if (!this.#hasFailed) await hearing.catchUp();
    } catch {
      // Nothing more can be heard, but what already was is still worth decoding.
      this.#hasFailed = true;
      this.#state = 'draining';
    }
    hearing.eraseUnneeded();
    const isQuiet = !hearing.isBehind && hearing.segmenter.framesSinceSpeech >= QUIET_AFTER_RELEASE;
    if (this.#state === 'released' && isQuiet) {
      this.#state = 'draining';
      this.#listener.onHeardEnough();
    }
  }

  #nextJob(): Promise<void> | undefined {
    const hearing = this.#hearing;
    const isBehind = hearing.isBehind && !this.#hasFailed;
    if (this.#state === 'draining' && !isBehind) hearing.closePhrase();
    const [complete] = hearing.phrases;
    if (complete) return this.#finishPhrase(complete);
    if (isBehind) return Promise.resolve();

    const open = hearing.segmenter.openSpan;
    if (!this.#isLive || !open || this.#hasTried(open)) return undefined;
    if (hearing.segmenter.isPaused) return this.#readEarly(open, () => this.#couldBeFinal(open));
    const previewFrom = Math.max(this.#nextPreviewFrame, open.start + SHORTEST_PREVIEW);
    if (this.#state !== 'listening' || open.end < previewFrom) return undefined;
    return this.#readEarly(open, () => this.#isStillTalking());
  }

  #hasTried(span: Span): boolean {
    return this.#early?.span.start === span.start && this.#early.span.end === span.end;
  }

  #isStillTalking(): boolean {
    const { phrases, segmenter } = this.#hearing;
    return this.#state === 'listening' && phrases.length === 0 && !segmenter.isPaused;
  }

  #couldBeFinal(span: Span): boolean {
    const { phrases, segmenter } = this.#hearing;
    return (phrases[0] ?? segmenter.openSpan)?.end === span.end;
  }

  async #readEarly(span: Span, isUseful: () => boolean): Promise<void> {
    const { tape } = this.#hearing;
    const startedAt = tape.end;
    const isWanted = async (): Promise<boolean> => {
      await nextTask();
      await this.#listen();
      // An attempt at a pause that speech has overtaken still makes a good preview.
      return isUseful() || this.#isStillTalking();
    };
    try {
      const reading = await this.#decode(span, isWanted);
      if (!reading) return;
      this.#early = { span, reading };
      this.#listener.onProvisional(reading.text);
    } catch {
      // The final decode tries again, and reports it if that fails too.
      this.#early = { span, reading: undefined };
    } finally {
      // Resting for twice as long as the work took leaves a slow device free for final text.
      this.#nextPreviewFrame = tape.end + Math.max(FRAMES_BETWEEN_PREVIEWS, 2 * (tape.end - startedAt));
    }
  }

  async #finishPhrase(span: Span): Promise<void> {
    const ready = this.#hasTried(span) ? this.#early?.reading : undefined;
    const reading = ready ?? (await this.#decode(span).catch(() => undefined));
    if (this.#early) this.#listener.onProvisional('');
    this.#early = undefined;
    this.#hearing.phrases.shift();
    if (!reading) this.#listener.onPhraseLost();
    else if (ENGLISH.test(reading.text)) this.#listener.onPhrase(reading.text);
    // Audio queued up during the decode; without it, the next job would be chosen on stale news.
    if (this.#isLive && this.#isOpen()) await nextTask();
  }

  async #decode(span: Span, isWanted?: () => Promise<boolean>): Promise<Reading | undefined> {
    const audio = this.#hearing.tape.phrase(span);
    try {
      return await this.#models.decode(audio, { draft: this.#early?.reading?.tokens, isWanted });
    } finally {
      audio.fill(0);
    }
  }
}
