import { guardedCall } from '@sayso/assistant/guarded-call';
import { modelFrom } from '@sayso/assistant/model';
import { isOffered } from '@sayso/policy';
import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { systemClock } from '../../apps/host/src/adapters/clock.ts';
import { withGrant } from '../../packages/policy/src/grant.ts';
import { Usage } from '../../packages/policy/src/guardrails/usage.ts';
import { EVENTS } from '../support/fake-model.ts';
import { newHome, unlock } from '../support/memory-vault.ts';

const { store } = await unlock(await newHome());
afterEach(() => vi.useRealTimers());

function call(api, body, { status = 200, retryAfter = undefined, budget = { tokens: 1e5 } } = {}) {
  const seen = { text: '', signal: undefined, budget };
  const post = async (_grant, _request, signal) => ((seen.signal = signal), { status, retryAfter, body });
  const action = {
    kind: 'chat_call',
    ...modelFrom({ api, endpoint: 'localhost:1', model: 'm', proxy: '' }, '', '2'),
  };
  const wanted = {
    prompt: { instructions: '', tools: [], messages: [] },
    who: 'test',
    budget,
    onText: async (text) => void (seen.text += text),
  };
  const ports = { post, clock: systemClock, usage: new Usage(store, systemClock, () => 1e12) };
  seen.outcome = withGrant({ action, signal: new AbortController().signal }, undefined, (grant) =>
    guardedCall(grant, wanted, ports),
  ).catch((error) => error);
  return seen;
}

test.each([
  ['pings alone', 30, ': ping\n\n'],
  ['a word now and then', 300, EVENTS.openai({ text: ['a '] })[2]],
])('%s end at %i s, even if the transport ignores its signal', async (_name, seconds, event) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  async function* slow() {
    for (;;) yield await new Promise((resolve) => setTimeout(resolve, 7000, Buffer.from(event)));
  }
  const seen = call('openai', slow());
  while (!seen.signal) await new Promise(setImmediate);
  await vi.advanceTimersByTimeAsync(seconds * 1000 - 1);
  expect(seen.signal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect([seen.signal.aborted, (await seen.outcome).code]).toEqual([true, 'model_slow']);
});

test('an endless line, Retry-After and a spent budget each end the call', async () => {
  function* line() {
    for (;;) yield Buffer.alloc(65_536, 'x');
  }
  expect(await call('openai', line()).outcome).toMatchObject({ code: 'model_failed' });
  expect(await call('openai', [], { status: 429, retryAfter: '7' }).outcome).toMatchObject({
    code: 'model_busy',
    retryAfterSeconds: 7,
  });
  const spent = call('openai', [], { budget: { tokens: 10 } });
  expect([(await spent.outcome).code, spent.signal]).toEqual(['over_budget', undefined]);
});

test('any answer, split anywhere, comes out whole, and is estimated if no usage is reported', async () => {
  const text = fc.array(fc.string({ unit: 'grapheme' }), { maxLength: 6 });
  await fc.assert(
    fc.property(
      fc.constantFrom('openai', 'anthropic'),
      text,
      fc.array(fc.json(), { maxLength: 3 }),
      fc.integer({ min: 1, max: 90 }),
      async (api, text, inputs, size) => {
        const bytes = Buffer.from(EVENTS[api]({ text, calls: inputs.map((json) => ['t', json]) }).join(''));
        const seen = call(
          api,
          Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
            bytes.subarray(at * size, (at + 1) * size),
          ),
        );
        expect((await seen.outcome).calls.map(({ json }) => json)).toEqual(inputs);
        expect(seen.text).toBe(text.join(''));
        expect(1e5 - seen.budget.tokens).toBeGreaterThan(Buffer.byteLength(seen.text) / 3);
      },
    ),
    { seed: 8, numRuns: 60 },
  );
});

test('the daily limit holds under concurrent calls, for each bot and UTC day, whatever the clock does', async () => {
  let now = Date.UTC(2030, 0, 1, 23, 59);
  const usage = new Usage(store, { now: () => now }, () => 1000);
  const granted = async (who) =>
    (await Promise.allSettled(Array.from({ length: 20 }, () => usage.reserve(who, 100, 300)))).reduce(
      (sum, { value }) => sum + (value?.tokens ?? 0),
      0,
    );
  expect([await granted('a'), await granted('a'), await granted('__proto__')]).toEqual([1000, 0, 1000]);
  now += 60_000;
  expect(await granted('a')).toBe(1000);
  now -= 60_000;
  expect(await granted('a')).toBe(0);
});

test('deny always wins, and a tool that changes things is hidden unless it is asked for', async () => {
  await fc.assert(
    fc.property(
      fc.boolean(),
      fc.boolean(),
      fc.boolean(),
      fc.boolean(),
      (isReadOnly, toolWrites, isAllowed, isDenied) => {
        const policy = {
          toolWrites,
          allowTools: [isAllowed ? 'files__*' : 'files'],
          denyTools: [isDenied ? '*__wr?te' : 'write'],
        };
        expect(isOffered({ name: 'files__write', isReadOnly }, policy)).toBe(
          !isDenied && (isReadOnly || toolWrites || isAllowed),
        );
      },
    ),
    { seed: 8 },
  );
});

test.each([
  ['LOCALHOST:11434/', 'http://localhost:11434/v1/chat/completions'],
  ['models.example/compatible-mode/v1', 'https://models.example/compatible-mode/v1/chat/completions'],
  ['https://models.example/v1/chat/completions', 'https://models.example/v1/chat/completions'],
  ['http://models.example', undefined],
  ['https://me:secret@models.example', undefined],
  ['localhost:4870', undefined],
])('the address %s', (endpoint, url) => {
  const read = () => modelFrom({ api: 'openai', endpoint, model: 'm', proxy: '' }, '', '4870').url;
  if (url) expect(read()).toBe(url);
  else expect(read).toThrow('The address must');
});
