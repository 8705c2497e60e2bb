import { setTimeout as sleep } from 'node:timers/promises';
import { SAMPLE_RATE, Transcriber, type Samples, type SpeechModels } from '@sayso/voice';
import { energyOf, joinSamples } from '@sayso/voice/audio/format';
import { pacedSource } from '@sayso/voice/audio/paced-source';
import { VoiceTurn } from '@sayso/voice/turn';
import type { Clip, Transcribed } from './speech-corpus.ts';

const STOP_AFTER_MS = 500;
const STEP_SAMPLES = SAMPLE_RATE / 50;
/** A word is over once it is 30 dB below the loudest part of its clip. */
const WORD_ENERGY_SHARE = 0.001;

export interface Passage {
  text: string;
  audio: Samples;
  lastWordEndsMs: number;
}

export interface Timed extends Transcribed {
  waitMs: number;
}

/** Judged by loudness alone, so that the recogniser's own detector cannot flatter the result. */
function endOfLastWord(audio: Samples): number {
  const energies = Array.from({ length: Math.floor(audio.length / STEP_SAMPLES) }, (_, step) =>
    energyOf(audio.subarray(step * STEP_SAMPLES, (step + 1) * STEP_SAMPLES)),
  );
  const sorted = energies.toSorted((a, b) => a - b);
  const background = sorted[Math.floor(sorted.length / 20)] ?? 0;
  const loudest = sorted.at(-1) ?? 0;
  // In a noisy clip, a word must also stand clear of the background.
  const threshold = Math.min(loudest / 30, Math.max(loudest * WORD_ENERGY_SHARE, background * 10));
  return (energies.findLastIndex((energy) => energy > threshold) + 1) * STEP_SAMPLES;
}

function joinClips(clips: Clip[], last: Clip): Passage {
  const speech = joinSamples(clips.map((clip) => clip.audio));
  const end = speech.length - last.audio.length + endOfLastWord(last.audio);
  const audio = new Float32Array(end + (SAMPLE_RATE * STOP_AFTER_MS) / 1000);
  audio.set(speech.subarray(0, audio.length));
  return {
    text: clips.map((clip) => clip.text).join(' '),
    audio,
    lastWordEndsMs: (1000 * end) / SAMPLE_RATE,
  };
}

/** Runs of consecutive clips that last `seconds`, give or take 15%, at most `most` of them, evenly spread. */
export function passagesOf(clips: Clip[], seconds: number, most: number): Passage[] {
  const passages: Passage[] = [];
  const lengthOf = (run: Clip[]): number =>
    run.reduce((sum, { audio }) => sum + audio.length, 0) / SAMPLE_RATE;
  let run: Clip[] = [];
  for (const clip of clips) {
    run.push(clip);
    while (lengthOf(run) > 1.15 * seconds) run.shift();
    if (lengthOf(run) < 0.85 * seconds) continue;
    passages.push(joinClips(run, clip));
    run = [];
  }
  const stride = Math.max(1, passages.length / most);
  return passages.filter((_, index) => Math.floor(index / stride) > Math.floor((index - 1) / stride));
}

/** The baseline: nothing happens until Stop, and then the same model reads the whole clip. */
export async function timeWholeClip(models: SpeechModels, passage: Passage): Promise<Timed> {
  const stoppedAt = performance.now();
  const reading = await models.decode(passage.audio);
  return { said: passage.text, heard: reading?.text ?? '', waitMs: performance.now() - stoppedAt };
}

/** Speaks the passage in real time into the same turn and transcriber that the app uses. */
export async function timeDictation(models: SpeechModels, passage: Passage): Promise<Timed> {
  // The microphone stays open after Stop for as long as the turn wants it.
  const audio = joinSamples([passage.audio, new Float32Array(2 * SAMPLE_RATE)]);
  const phrases: string[] = [];
  const ignore = (): void => undefined;
  // Timed from when Stop was due, so that being busy at that moment counts against the recogniser.
  const stopAt = performance.now() + passage.lastWordEndsMs + STOP_AFTER_MS;
  const doneAt = await new Promise<number>((resolve) => {
    const turn = new VoiceTurn(
      pacedSource(() => Promise.resolve(audio)),
      Promise.resolve({ open: (listener) => new Transcriber(models, listener, 'live') }),
      {
        onPhrase: (text) => phrases.push(text),
        onState(state) {
          if (state === 'done') resolve(performance.now());
        },
        onLevel: ignore,
        onProvisional: ignore,
        onProblem: ignore,
      },
    );
    void sleep(stopAt - performance.now()).then(() => {
      turn.stop();
    });
  });
  return { said: passage.text, heard: phrases.join(' '), waitMs: Math.max(1, doneAt - stopAt) };
}
