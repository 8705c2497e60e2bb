import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { noise } from './testing/signals.ts';
import { peakOf } from './audio/format.ts';
import type { Recogniser, TranscriptionListener } from './turn-types.ts';
import { LONGEST_RELEASE_MS, MOST_WAITING_SAMPLES, VoiceTurn, type AudioSink } from './turn.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function startTurn() {
  const events: string[] = [];
  const log = (event: string): void => void events.push(event);
  const transcription = { push: vi.fn(), release: vi.fn(), end: vi.fn() };
  let source!: { sink: AudioSink; signal: AbortSignal };
  let loading!: { resolve: (recogniser: Recogniser) => void; reject: () => void };
  const turn = new VoiceTurn(
    (sink, signal) => (source = { sink, signal }),
    new Promise((resolve, reject) => (loading = { resolve, reject })),
    { onState: log, onPhrase: log, onProblem: log, onProvisional: log, onLevel: vi.fn() },
  );
  const load = (): Promise<TranscriptionListener> =>
    new Promise((resolve) => {
      loading.resolve({
        open(listener) {
          resolve(listener);
          return transcription;
        },
      });
    });
  return { turn, events, transcription, load, failToLoad: loading.reject, ...source };
}

test('a turn shows recording only once samples arrive, and ends after its text', async () => {
  const { turn, events, sink, signal, load } = startTurn();
  const recogniser = await load();
  expect(events).toEqual(['starting']);
  sink.onSamples(noise(0.1, 0.1));
  turn.stop();
  expect(signal.aborted).toBe(false);
  recogniser.onHeardEnough();
  expect(signal.aborted).toBe(true);
  recogniser.onPhrase('Hello.');
  recogniser.onEnd('finished');
  turn.stop();
  turn.interrupt();
  expect(events).toEqual(['starting', 'recording', 'finishing', 'Hello.', 'done']);
});

test('after Stop the source is released even if the recogniser never answers', () => {
  const { turn, sink, signal } = startTurn();
  sink.onSamples(noise(0.1, 0.1));
  turn.stop();
  vi.advanceTimersByTime(LONGEST_RELEASE_MS);
  expect(signal.aborted).toBe(true);
});

test('an interruption releases the source at once, and what was heard waits for the recogniser', async () => {
  const { turn, events, transcription, sink, signal, load } = startTurn();
  sink.onSamples(noise(0.1, 0.1));
  turn.interrupt();
  expect(signal.aborted).toBe(true);
  sink.onSamples(noise(0.2, 0.1));
  const recogniser = await load();
  expect(transcription.push.mock.calls).toEqual([[noise(0.1, 0.1)]]);
  expect(transcription.end).toHaveBeenCalled();
  recogniser.onEnd('finished');
  expect(events.slice(2)).toEqual(['finishing', 'nothing_heard', 'done']);
});

test.each(['stop', 'interrupt'] as const)('%s during the permission prompt ends the turn', (action) => {
  const { turn, events, signal } = startTurn();
  turn[action]();
  expect(signal.aborted).toBe(true);
  expect(events).toEqual(['starting', 'nothing_heard', 'done']);
});

test('a lost microphone or phrase is reported, and the rest still arrives', async () => {
  const { events, sink, load } = startTurn();
  const recogniser = await load();
  sink.onSamples(noise(0.1, 0.1));
  recogniser.onPhraseLost();
  sink.onEnd('microphone_lost');
  recogniser.onPhrase('Hello.');
  recogniser.onEnd('finished');
  expect(events.slice(2)).toEqual(['phrase_lost', 'finishing', 'microphone_lost', 'Hello.', 'done']);
});

test('audio does not wait without bound', () => {
  const { events, sink, signal } = startTurn();
  sink.onSamples(new Float32Array(MOST_WAITING_SAMPLES));
  expect(signal.aborted).toBe(true);
  expect(events.at(-1)).toBe('too_slow');
});

test('a recogniser that cannot load ends the turn and clears the audio', async () => {
  const { events, sink, signal, failToLoad } = startTurn();
  const samples = noise(0.1, 0.1);
  sink.onSamples(samples);
  failToLoad();
  await vi.runAllTimersAsync();
  expect([signal.aborted, peakOf(samples)]).toEqual([true, 0]);
  expect(events.slice(2)).toEqual(['recogniser_failed', 'done']);
});
