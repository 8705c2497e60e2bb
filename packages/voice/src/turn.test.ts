import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { noise } from './testing/signals.ts';
import type { Recogniser, TranscriptionListener } from './turn-types.ts';
import { LONGEST_RELEASE_MS, VoiceTurn, type AudioSink } from './turn.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function startTurn() {
  const events: string[] = [];
  const log = (event: string): void => void events.push(event);
  const transcription = { push: vi.fn(), release: vi.fn(), end: vi.fn() };
  const source = vi.fn<(sink: AudioSink, signal: AbortSignal) => void>();
  let loading!: { resolve: (recogniser: Recogniser) => void; reject: () => void };
  const turn = new VoiceTurn(source, new Promise((resolve, reject) => (loading = { resolve, reject })), {
    onState: log,
    onPhrase: log,
    onProblem: log,
    onProvisional: log,
    onLevel: vi.fn(),
  });
  const load = async () => {
    let recogniser!: TranscriptionListener;
    loading.resolve({ open: (listener) => ((recogniser = listener), transcription) });
    await vi.advanceTimersByTimeAsync(0);
    return recogniser;
  };
  return { turn, events, transcription, source, load, failToLoad: loading.reject };
}

async function openTurn() {
  const started = startTurn();
  const recogniser = await started.load();
  const [sink, signal] = started.source.mock.calls[0] as [AudioSink, AbortSignal];
  return { ...started, recogniser, sink, signal };
}

test('a turn shows recording only once samples arrive, and ends after its text', async () => {
  const { turn, events, sink, signal, recogniser } = await openTurn();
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

test('after Stop the source is released even if the recogniser never answers', async () => {
  const { turn, sink, signal } = await openTurn();
  sink.onSamples(noise(0.1, 0.1));
  turn.stop();
  vi.advanceTimersByTime(LONGEST_RELEASE_MS);
  expect(signal.aborted).toBe(true);
});

test('an interruption releases the source at once, and what was heard is still recognised', async () => {
  const { turn, events, transcription, sink, signal, recogniser } = await openTurn();
  sink.onSamples(noise(0.1, 0.1));
  turn.interrupt();
  expect(signal.aborted).toBe(true);
  sink.onSamples(noise(0.2, 0.1));
  expect(transcription.push.mock.calls).toEqual([[noise(0.1, 0.1)]]);
  expect(transcription.end).toHaveBeenCalled();
  recogniser.onEnd('finished');
  expect(events.slice(2)).toEqual(['finishing', 'nothing_heard', 'done']);
});

test.each(['stop', 'interrupt'] as const)('%s during the permission prompt ends the turn', async (action) => {
  const { turn, events, signal } = await openTurn();
  turn[action]();
  expect(signal.aborted).toBe(true);
  expect(events).toEqual(['starting', 'nothing_heard', 'done']);
});

test('a lost microphone or phrase is reported, and the rest still arrives', async () => {
  const { events, sink, recogniser } = await openTurn();
  sink.onSamples(noise(0.1, 0.1));
  recogniser.onPhraseLost();
  sink.onEnd('microphone_lost');
  recogniser.onPhrase('Hello.');
  recogniser.onEnd('finished');
  expect(events.slice(2)).toEqual(['phrase_lost', 'finishing', 'microphone_lost', 'Hello.', 'done']);
});

test('nothing is recorded while the recogniser loads, nor after a turn that ended meanwhile', async () => {
  const { turn, events, source, load } = startTurn();
  await vi.runAllTimersAsync();
  turn.interrupt();
  await load();
  expect(source).not.toHaveBeenCalled();
  expect(events).toEqual(['starting', 'nothing_heard', 'done']);
});

test('a recogniser that cannot load ends the turn before anyone speaks', async () => {
  const { events, source, failToLoad } = startTurn();
  failToLoad();
  await vi.runAllTimersAsync();
  expect(source).not.toHaveBeenCalled();
  expect(events).toEqual(['starting', 'recogniser_failed', 'done']);
});
