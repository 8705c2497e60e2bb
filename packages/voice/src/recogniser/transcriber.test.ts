import { beforeAll, describe, expect, test, vi } from 'vitest';
import { readInstalledModel } from '../../../../scripts/models.ts';
import { SAMPLE_TEXT, sampleSpeech } from '../../../../test/speech/sample.ts';
import { between, noise, plainWords, signal, silence, tone } from '../testing/signals.ts';
import { joinSamples, peakOf, type Samples } from '../audio/format.ts';
import { loadModels, type SpeechModels } from '../models/load-models.ts';
import { verified } from '../models/model-files.ts';
import type { TranscriptionListener } from '../turn-types.ts';
import { Hearing } from './hearing.ts';
import { transcribeRecording } from './transcribe-recording.ts';
import { Transcriber } from './transcriber.ts';

const FIRST = 'please water the plants in the kitchen';
const BOTH = plainWords(SAMPLE_TEXT);
const FIRST_ENDS = 3.3;

let models: SpeechModels;
let speech: Samples;

beforeAll(async () => {
  models = await loadModels(readInstalledModel);
  speech = await sampleSpeech();
});

async function wordsIn(...parts: Samples[]): Promise<string> {
  return plainWords((await transcribeRecording(models, [joinSamples(parts)])).text);
}

function dictation(using = models) {
  const listener = {
    onProvisional: vi.fn(),
    onPhrase: vi.fn(),
    onPhraseLost: vi.fn(),
    onOverloaded: vi.fn(),
    onHeardEnough: vi.fn(),
    onEnd: vi.fn(),
  } satisfies TranscriptionListener;
  const transcriber = new Transcriber(using, listener, 'live');
  const say = async (audio: Samples): Promise<void> => {
    for (let start = 0; start < audio.length; start += 1_024) {
      transcriber.push(audio.slice(start, start + 1_024));
      await transcriber.idle();
    }
  };
  const words = (): string => plainWords(listener.onPhrase.mock.calls.join(' '));
  return { listener, transcriber, say, words };
}

describe('a recording', () => {
  test('is transcribed, and its samples are cleared', async () => {
    const audio = speech.slice();
    expect(await transcribeRecording(models, [audio])).toEqual({ text: SAMPLE_TEXT, isComplete: true });
    expect(peakOf(audio)).toBe(0);
  });

  test.each([
    ['nothing', silence(0)],
    ['50 ms', noise(0.05, 0.5)],
    ['silence', silence(3)],
    ['loud noise', noise(3, 0.5)],
    ['faint noise', noise(3, 0.0005)],
    ['hum', tone(3, 50)],
    ['clicks', signal(3, (time) => (time % 0.4 < 0.001 ? 0.9 : 0))],
    ['numbers that are not numbers', signal(1, () => NaN)],
  ])('of %s gives no text', async (_name, audio) => {
    expect(await wordsIn(audio)).toBe('');
  });

  test('loses nothing to a pause before speaking', async () => {
    expect(await wordsIn(noise(2, 0.002), between(speech, 0, FIRST_ENDS))).toBe(FIRST);
  });

  test('is heard when very quiet and off centre', async () => {
    expect(await wordsIn(between(speech, 0, FIRST_ENDS).map((sample) => sample / 300 + 0.1))).toBe(FIRST);
  });

  test('of one word gives it once', async () => {
    expect(await wordsIn(between(speech, 0.65, 1.12))).toBe('please');
  });

  test('with no pauses for half a minute keeps its words', async () => {
    const unbroken = joinSamples([between(speech, 0.65, 2.85), between(speech, 4.6, 7.3)]);
    const words = await wordsIn(...Array<Samples>(6).fill(unbroken));
    expect(words.match(/plants|bread/g)).toHaveLength(12);
  });

  test('keeps its other phrases when one cannot be decoded', async () => {
    const decode = vi.fn(models.decode).mockRejectedValueOnce(new Error('out of memory'));
    const audio = [between(speech, 0, FIRST_ENDS), silence(2), between(speech, FIRST_ENDS, 8)];
    const { text, isComplete } = await transcribeRecording({ ...models, decode }, audio);
    expect([plainWords(text), isComplete]).toEqual([BOTH.slice(FIRST.length + 1), false]);
  });
});

describe('dictation', () => {
  test('shows words early, and has nothing left to decode at Stop', async () => {
    const decode = vi.fn(models.decode);
    const { listener, transcriber, say, words } = dictation({ ...models, decode });
    await say(between(speech, 0, 2.2));
    expect(listener.onProvisional).toHaveBeenLastCalledWith(expect.stringMatching(/^Please water/));
    await say(between(speech, 2.2, 8));
    expect(words()).toBe(FIRST);

    decode.mockClear();
    transcriber.release();
    await transcriber.idle();
    expect(decode).not.toHaveBeenCalled();
    expect(words()).toBe(BOTH);
    expect(listener.onProvisional).toHaveBeenLastCalledWith('');
    expect(listener.onEnd.mock.calls).toEqual([['finished']]);
  });

  test('keeps listening when Stop comes before the last word ends', async () => {
    const { listener, transcriber, say, words } = dictation();
    await say(between(speech, 0, 2.5));
    transcriber.release();
    await transcriber.idle();
    expect(listener.onHeardEnough).not.toHaveBeenCalled();
    await say(between(speech, 2.5, 6));
    expect(listener.onHeardEnough).toHaveBeenCalledOnce();
    expect(words()).toBe(FIRST);
  });

  test('skips previews when it is behind, and two turns can overlap', async () => {
    const decode = vi.fn(models.decode);
    const turns = [dictation({ ...models, decode }), dictation({ ...models, decode })];
    for (const { transcriber } of turns) {
      transcriber.push(between(speech, 0, FIRST_ENDS));
      transcriber.end();
    }
    await Promise.all(turns.map(({ transcriber }) => transcriber.idle()));
    expect(turns.map(({ words }) => words())).toEqual([FIRST, FIRST]);
    expect(decode).toHaveBeenCalledTimes(2);
  });

  test('delivers what it heard when the detector breaks', async () => {
    const detector = models.createDetector();
    const { listener, say, words } = dictation({ ...models, createDetector: () => detector });
    await say(between(speech, 0, 3.1));
    vi.spyOn(detector, 'hear').mockRejectedValue(new Error('out of memory'));
    await say(silence(1));
    expect(words()).toBe(FIRST);
    expect(listener.onEnd.mock.calls).toEqual([['failed']]);
  });

  test('says so when minutes of audio are waiting', async () => {
    const { listener, transcriber } = dictation();
    transcriber.push(silence(181));
    expect(listener.onOverloaded).toHaveBeenCalledOnce();
    await transcriber.idle();
  });
});

test('audio is erased once no phrase needs it', async () => {
  const hearing = new Hearing(models.createDetector(), 'live');
  hearing.tape.append(noise(5, 0.1));
  const first = hearing.tape.frame(0) ?? noise(1, 1);
  await hearing.catchUp();
  hearing.eraseUnneeded();
  expect(hearing.tape.framesHeld).toBeLessThan(20);
  expect(peakOf(first)).toBe(0);
});

test('a wrong draft does not change what is heard', async () => {
  const other = await models.decode(between(speech, FIRST_ENDS, 8));
  const reading = await models.decode(between(speech, 0.3, FIRST_ENDS), { draft: other?.tokens });
  expect(plainWords(reading?.text ?? '')).toBe(FIRST);
});

test('a model with one changed bit is refused', async () => {
  const bytes = await readInstalledModel('detector');
  bytes[1_000] = (bytes[1_000] ?? 0) ^ 1;
  await expect(verified('detector', bytes)).rejects.toMatchObject({ code: 'damaged' });
});
