import { framesIn } from '../audio/format.ts';

const SPEECH_STARTS = 0.5;
const SPEECH_CONTINUES = 0.2;
/** Anything briefer is a click or a breath, and the model would invent a word for it. */
const FEWEST_SPEECH_FRAMES = 3;
/** Kept before the speech, because the detector is late for soft first sounds. */
const LEAD_FRAMES = framesIn(0.5);
/** Kept after it. The detector lingers anyway, and live, the last decode cannot start until this has passed. */
const TAIL_FRAMES = { live: 1, recorded: framesIn(0.16) };
const LONGEST_PHRASE_FRAMES = framesIn(15);

/**
 * The longer a phrase, the shorter the pause that ends it. Cutting at still shorter pauses gives final text
 * sooner, but the lost context costs several points of accuracy; so does reading only a phrase's ending again.
 */
const ENDING_PAUSES = [
  { after: 0, pause: framesIn(1.5) },
  { after: framesIn(3), pause: framesIn(0.8) },
  { after: framesIn(4), pause: framesIn(0.5) },
  { after: framesIn(6), pause: framesIn(0.4) },
  { after: framesIn(8), pause: framesIn(0.3) },
  { after: framesIn(11), pause: framesIn(0.1) },
];

export type Pace = keyof typeof TAIL_FRAMES;

/** Frames from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface FrameVerdict {
  speechProbability: number;
  energy: number;
}

/** Decides where phrases begin and end. It sees a verdict on each frame, never audio. */
export class Segmenter {
  readonly #tailFrames: number;
  #frames = 0;
  /** The frame after the latest speech. */
  #speechEnd = 0;
  #phrase: { start: number; speechFrames: number; verdicts: FrameVerdict[] } | undefined;

  constructor(pace: Pace) {
    this.#tailFrames = TAIL_FRAMES[pace];
  }

  get framesSinceSpeech(): number {
    return this.#frames - this.#speechEnd;
  }

  /** Earlier frames can be part of no future phrase. */
  get firstNeededFrame(): number {
    return this.#phrase?.start ?? Math.max(this.#speechEnd, this.#frames - LEAD_FRAMES);
  }

  /** The unfinished phrase. Once `isPaused`, this is its final span unless speech resumes. */
  get openSpan(): Span | undefined {
    if (!this.#phrase || this.#phrase.speechFrames < FEWEST_SPEECH_FRAMES) return undefined;
    return { start: this.#phrase.start, end: Math.min(this.#frames, this.#speechEnd + this.#tailFrames) };
  }

  get isPaused(): boolean {
    return this.framesSinceSpeech >= this.#tailFrames;
  }

  /** Gives the phrase that this frame completes, if any. */
  add(verdict: FrameVerdict): Span | undefined {
    const wasSpeech = this.#phrase !== undefined && this.framesSinceSpeech === 0;
    const isSpeech = verdict.speechProbability >= (wasSpeech ? SPEECH_CONTINUES : SPEECH_STARTS);
    if (isSpeech) this.#phrase ??= { start: this.firstNeededFrame, speechFrames: 0, verdicts: [] };
    this.#frames++;
    const phrase = this.#phrase;
    if (!phrase) return undefined;
    phrase.verdicts.push(verdict);
    if (isSpeech) {
      phrase.speechFrames++;
      this.#speechEnd = this.#frames;
    }
    const length = this.#speechEnd - phrase.start;
    const isOver = ENDING_PAUSES.some(
      ({ after, pause }) => length >= after && this.framesSinceSpeech >= pause,
    );
    if (isOver) return this.close();
    if (length < LONGEST_PHRASE_FRAMES) return undefined;

    phrase.verdicts = phrase.verdicts.slice(bestCut(phrase.verdicts));
    const span = { start: phrase.start, end: this.#frames - phrase.verdicts.length };
    phrase.start = span.end;
    return span;
  }

  close(): Span | undefined {
    const span = this.openSpan;
    this.#phrase = undefined;
    return span;
  }
}

/** With no pause to cut at, the quietest tenth of a second is the likeliest gap between words. */
function bestCut(verdicts: readonly FrameVerdict[]): number {
  let best = { index: verdicts.length, loudness: Infinity };
  for (let index = Math.floor(verdicts.length / 2); index < verdicts.length - framesIn(1); index++) {
    const loudness = verdicts
      .slice(index - 1, index + 2)
      .reduce((sum, { energy, speechProbability }) => sum + energy * speechProbability, 0);
    if (loudness < best.loudness) best = { index, loudness };
  }
  return best.index;
}
