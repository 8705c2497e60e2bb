import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { derivePassphraseKey, typedPassphrase, Vault } from '@sayso/crypto';
import { portablePrimitives } from '@sayso/crypto/portable';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { FileStorage } from '../../apps/host/src/adapters/file-storage.ts';
import { Approver } from '../support/approver.ts';
import { post } from '../support/client.ts';
import { API_KEY, FakeQwen, HEARD, SAID } from '../support/fake-qwen.ts';
import { filesHolding } from '../support/files.ts';
import { contentsOf } from '../support/memory-vault.ts';
import { PASSPHRASE, Sayso } from '../support/sayso.ts';
import { addQwen, chunk, SpokenTurn } from '../support/speaker.ts';

const TRANSCRIPTION = 'conversation.item.input_audio_transcription';
const ANSWER = { transcript: HEARD, answer: SAID, isCut: false };
const sayso = new Sayso();
const qwen = new FakeQwen(sayso.scratch);
const received = [];
let person;

async function unlock(key) {
  person = await Approver.unlock(sayso, key);
  person.client.socket.on('message', (data) => received.push(String(data)));
}

beforeAll(async () => {
  await qwen.listen();
  await (await sayso.init()).start({ env: qwen.env });
  await unlock();
  await Promise.all([
    person.client.call('gate.changePolicy', { asksPerMinute: 6000, breakerFailures: 100 }),
    person.approveNext(),
  ]);
});
beforeEach(async () => {
  Object.assign(qwen, { faults: {}, refusal: undefined, answerSeconds: 0.8, connections: 0 });
  await addQwen(person, { endpoint: qwen.endpoint });
});
afterAll(() => sayso.remove().then(() => qwen.close()));

const approved = () => new SpokenTurn(person).approve();
const spoken = async (chunks) => (await approved()).finish(chunks);
const tested = () =>
  Promise.all([
    person.client.call('qwen.test', {}).then(
      () => 'works',
      ({ code }) => code,
    ),
    person.approveNext(),
  ]).then(([code]) => code);
const audioOf = (turn) =>
  Buffer.concat(
    turn.news.filter(({ news }) => news === 'audio').map(({ pcm }) => Buffer.from(pcm, 'base64')),
  );

test.each([
  ['qwen-audio-3.0-realtime-flash', 'longanqian'],
  ['qwen3.8-omni-flash-realtime', 'Tina'],
])('a turn with %s sends exactly what is permitted', async (model, voice) => {
  await addQwen(person, { endpoint: qwen.endpoint, model });
  const turn = await approved();
  expect(await turn.finish(10)).toEqual(ANSWER);
  const visit = qwen.visits.at(-1);
  expect(visit.events).toEqual([
    { type: 'session.update', session: { modalities: ['text', 'audio'], voice, turn_detection: null } },
    ...Array.from({ length: 10 }, (_, index) => ({ type: 'input_audio_buffer.append', audio: chunk(index) })),
    { type: 'input_audio_buffer.commit' },
    { type: 'response.create' },
  ]);
  expect(Object.keys(visit.headers).sort()).toEqual([
    'authorization',
    'connection',
    'host',
    'sec-websocket-key',
    'sec-websocket-version',
    'upgrade',
  ]);
  expect(turn.news.filter(({ news }) => news === 'heard').map(({ text }) => text)).toEqual([
    'Watt',
    'Watt should',
    HEARD,
  ]);
  expect([audioOf(turn).length, await visit.closed, qwen.connections]).toEqual([38_400, 1000, 1]);
  expect((await person.client.call('activity.list', { limit: 1 })).items).toMatchObject([
    { event: 'done', sentSeconds: 1 },
  ]);
});

test('nothing connects before consent, after a denial, on a replay, or for another window’s approval', async () => {
  const denied = new SpokenTurn(person);
  const card = await person.nextCard();
  await expect(denied.append()).rejects.toMatchObject({ code: 'cancelled' });
  await person.client.call('gate.deny', { ids: [card.id] });
  expect(await denied.result).toBe('denied');
  const replayed = new SpokenTurn(person);
  await person.answer(await person.nextCard(), person.key.sign(card, person.session));
  expect(await replayed.result).toBe('bad_assertion');
  const other = await Approver.unlock(sayso, person.key);
  const elsewhere = new SpokenTurn(person);
  const [theirs] = await Promise.all([other.nextCard(), person.nextCard()]);
  await other.answer(theirs, other.key.sign(theirs, other.session));
  other.client.socket.close();
  expect([await elsewhere.result, qwen.connections]).toEqual(['denied', 0]);
});

test('another window can neither speak into a turn nor hear it', async () => {
  const other = await Approver.unlock(sayso, person.key);
  const turn = await approved();
  await expect(
    other.client.call('qwen.audio', { turn: turn.turn, index: 0, pcm: chunk(0) }),
  ).rejects.toMatchObject({ code: 'cancelled' });
  expect(await turn.finish()).toEqual(ANSWER);
  expect(other.client.events.filter(({ event }) => event === 'qwen')).toEqual([]);
  other.client.socket.close();
});

describe('our own wire is strict', () => {
  test('under half a second is never committed', async () => {
    expect([await spoken(4), qwen.visits.at(-1).types]).toEqual([
      'too_short',
      ['session.update', 'input_audio_buffer.append'],
    ]);
  });

  test('25 s is taken, and nothing past it is sent', async () => {
    expect(await spoken(250)).toEqual(ANSWER);
    expect(await spoken(251)).toBe('bad_request');
    await qwen.visits.at(-1).closed;
    expect(qwen.visits.at(-1).audio.length).toBe(800_000);
  });

  test.each([
    ['half a sample', (turn) => turn.append('AA==')],
    ['text in place of audio', (turn) => turn.append('"},{')],
    ['an empty chunk', (turn) => turn.append('')],
    [
      'a chunk out of order',
      (turn) => person.client.call('qwen.audio', { turn: turn.turn, index: 5, pcm: chunk(0) }),
    ],
  ])('%s ends the turn', async (_name, misbehave) => {
    const turn = await approved();
    await expect(misbehave(turn)).rejects.toMatchObject({ code: 'bad_request' });
    await qwen.visits.at(-1).closed;
    expect([typeof (await turn.result), qwen.visits.at(-1).types]).toEqual(['string', ['session.update']]);
  });

  test('there is no second turn on one signature', async () => {
    qwen.faults['response.create'] = () => undefined;
    const turn = await approved();
    for (let count = 0; count < 5; count++) await turn.append();
    await person.client.call('qwen.commit', { turn: turn.turn });
    await expect(turn.append()).rejects.toMatchObject({ code: 'bad_request' });
    expect(await turn.result).toBe('bad_request');
  });
});

describe('what the real service does is tolerated', () => {
  test.each([
    [
      'unknown events',
      {
        'response.create': (visit) => (
          visit.say('rate_limits.updated'),
          visit.say('mcp_list_tools.completed'),
          visit.answer(0.1)
        ),
      },
      ANSWER,
    ],
    [
      'a format echoed in the nested form',
      {
        'session.update': (visit) =>
          visit.say('session.updated', {
            session: {
              model: 'internal',
              turn_detection: null,
              audio: { output: { format: { type: 'pcm', sample_rate: 24_000 } } },
            },
          }),
      },
      ANSWER,
    ],
    [
      'a failed transcription',
      {
        'input_audio_buffer.commit': (visit) => (
          visit.say('input_audio_buffer.committed'),
          visit.say(`${TRANSCRIPTION}.failed`, { error: {} })
        ),
      },
      { answer: SAID, isCut: false },
    ],
    [
      'a close before the transcript',
      {
        'input_audio_buffer.commit': (visit) => visit.say('input_audio_buffer.committed'),
        'response.create': (visit) => (visit.answer(0.1), visit.socket.close(1011)),
      },
      { answer: SAID, isCut: false },
    ],
    [
      'an error before the transcript',
      {
        'input_audio_buffer.commit': (visit) => visit.say('input_audio_buffer.committed'),
        'response.create': (visit) => (
          visit.answer(0.1),
          visit.say('error', { error: { type: 'server_error' } })
        ),
      },
      { answer: SAID, isCut: false },
    ],
    [
      'an answer in two items, with characters that hide',
      {
        'response.create': (visit) => (
          ['One.\u202e', 'Two.\0'].forEach((transcript) =>
            visit.say('response.audio_transcript.done', { transcript }),
          ),
          visit.say('response.done', { response: { status: 'completed' } })
        ),
      },
      { ...ANSWER, answer: 'One.\nTwo.' },
    ],
    [
      'a close straight after the answer',
      { 'response.create': (visit) => (visit.answer(2), visit.socket.close()) },
      ANSWER,
    ],
    [
      'an incomplete answer',
      {
        'response.create': (visit) => (
          visit.say('response.text.delta', { delta: 'Wat' }),
          visit.say('response.done', { response: { status: 'incomplete' } })
        ),
      },
      { ...ANSWER, answer: 'Wat', isCut: true },
    ],
  ])('%s', async (_name, faults, result) => {
    qwen.faults = faults;
    expect(await spoken()).toEqual(result);
  });

  test('an answer is cut at 60 s', async () => {
    qwen.answerSeconds = 70;
    const turn = await approved();
    expect([await turn.finish(), audioOf(turn).length]).toEqual([{ ...ANSWER, isCut: true }, 60 * 48_000]);
  });
});

describe('the rest fails closed, with its cause', () => {
  const answering = (behave) => ({ 'response.create': behave });
  const echoing = (session) => ({ 'session.update': (visit) => visit.say('session.updated', { session }) });
  test.each([
    ['its own turn detection', echoing({ turn_detection: { type: 'server_vad' } }), 'provider_broke'],
    ['another format', echoing({ output_audio_format: 'mp3' }), 'provider_broke'],
    [
      'an answer before the commit',
      { 'input_audio_buffer.append': (visit) => visit.answer(0.1) },
      'provider_broke',
    ],
    [
      'a binary frame',
      answering((visit) => visit.socket.send(Buffer.from('{"type":"x"}'))),
      'provider_broke',
    ],
    [
      'a transcript of something else',
      {
        'input_audio_buffer.commit': (visit) => (
          visit.say('input_audio_buffer.committed', { item_id: 'other' }),
          visit.transcribe()
        ),
      },
      'provider_broke',
    ],
    [
      'a second response',
      answering((visit) =>
        ['a', 'b'].forEach((response_id) => visit.say('response.text.delta', { response_id, delta: 'x' })),
      ),
      'provider_broke',
    ],
    ['broken JSON', answering((visit) => visit.socket.send('{')), 'provider_broke'],
    [
      'audio that is not base64',
      answering((visit) => visit.say('response.audio.delta', { delta: '<b>!' })),
      'provider_broke',
    ],
    [
      'an endless stream of events',
      answering((visit) => Array.from({ length: 10_001 }, () => visit.say('noise'))),
      'provider_broke',
    ],
    [
      'an oversized frame',
      answering((visit) => visit.say('noise', { text: 'x'.repeat(2e6) })),
      'provider_failed',
    ],
    [
      'a function call',
      answering((visit) =>
        visit.say('response.output_item.added', { item: { type: 'function_call', name: 'run' } }),
      ),
      'provider_tool',
    ],
    [
      'an error with no type',
      answering((visit) =>
        visit.say('error', { error: { code: 'COMMON_ERROR', message: "Voice 'x' is not supported" } }),
      ),
      'provider_voice',
    ],
    [
      'a failed response',
      answering((visit) => visit.say('response.done', { response: { status: 'failed' } })),
      'provider_failed',
    ],
    [
      'a dropped connection',
      answering((visit) => (visit.speak(0.4), visit.socket.terminate())),
      'provider_failed',
    ],
    [
      'a close with its reason',
      { 'session.update': (visit) => visit.socket.close(1007, 'Model not found') },
      'provider_model',
    ],
    ['a silent drop', { connect: (visit) => visit.socket.terminate() }, 'provider_dropped'],
  ])('%s', async (_name, faults, code) => {
    qwen.faults = faults;
    expect(await spoken()).toBe(code);
    await qwen.visits.at(-1).closed;
  });

  test.each([
    [400, '{"code":"Arrearage"}', 'provider_account'],
    [403, '', 'provider_key'],
    [429, '{"code":"Throttling.RateQuota"}', 'provider_busy'],
    [429, '{"code":"PrepaidBillOverdue"}', 'provider_account'],
    [503, '', 'provider_failed'],
    [307, '', 'provider_failed'],
  ])('an upgrade refused with %i %s, which is never retried or followed', async (status, body, code) => {
    qwen.refusal = { status, body, location: `${qwen.endpoint}/elsewhere` };
    expect([await spoken(), qwen.connections]).toEqual([code, 1]);
  });
});

test.each([
  [{}, 'works'],
  [{ key: 'sk-from-another-region' }, 'provider_key'],
  [{ model: 'qwen-audio-9' }, 'provider_model'],
  [{ voice: 'Nobody' }, 'provider_voice'],
])('testing the connection with %j gives %s, and sends no audio', async (setup, code) => {
  await addQwen(person, { endpoint: qwen.endpoint, ...setup });
  const before = qwen.visits.length;
  expect(await tested()).toBe(code);
  expect(
    qwen.visits
      .slice(before)
      .flatMap(({ types }) => types)
      .filter((type) => type !== 'session.update'),
  ).toEqual([]);
});

test.each([
  ['cancelling', (turn) => person.client.call('qwen.cancel', { turn: turn.turn })],
  ['removing the provider', () => Promise.all([person.client.call('qwen.remove', {}), person.approveNext()])],
  ['locking', () => post(sayso, '/vault/lock', {}).then(() => unlock(person.key))],
])('%s closes the connection mid-turn, and the record says what had gone', async (_name, interrupt) => {
  const turn = await approved();
  await turn.append();
  await interrupt(turn);
  expect([await qwen.visits.at(-1).closed, typeof (await turn.result)]).toEqual([1000, 'string']);
  const { items } = await person.client.call('activity.list', { limit: 2 });
  expect(items.find(({ action }) => action.kind === 'qwen_turn')).toMatchObject({
    event: 'failed',
    sentSeconds: 0.1,
  });
});

describe.runIf(process.env.SAYSO_REFERENCE)('constructed transcripts', () => {
  const paris = {
    transcript: 'What is the capital of France?',
    answer: 'Paris is the capital of France.',
    isCut: false,
  };
  test.each([
    ['01-audio-normal', paris],
    ['02-omni-normal', paris],
    ['05-transcription-failed', { answer: paris.answer, isCut: false }],
    ['06-error-mid-response', 'provider_failed'],
    ['07-too-short-audio', 'too_short'],
    ['08-function-call', 'provider_tool'],
    ['10-unknown-model', 'provider_model'],
  ])('%s', async (name, result) => {
    const lines = readFileSync(join(process.env.SAYSO_REFERENCE, 'data/qwen', `${name}.jsonl`), 'utf8')
      .trim()
      .split('\n')
      .map(JSON.parse);
    const expected = lines
      .filter(({ dir }) => dir === 'out')
      .map(({ event }) => event.type)
      .filter((type, index, all) => type !== all[index - 1]);
    // Plays the server's lines up to the client's next step. Appends may come in any number.
    const play = (visit, { type }) => {
      while (
        lines.length > 0 &&
        (lines[0].dir === 'in' ||
          lines[0].event.type === type ||
          (type.endsWith('commit') && lines[0].event.audio))
      ) {
        const { dir, event } = lines.shift();
        if (dir === 'in') visit.socket.send(JSON.stringify(event));
      }
    };
    qwen.faults = Object.fromEntries(Object.keys(qwen.usual).map((type) => [type, play]));
    expect(await spoken()).toEqual(result);
    await qwen.visits.at(-1).closed;
    const notAppend = (type) => !type.endsWith('append');
    expect(qwen.visits.at(-1).types.filter(notAppend)).toEqual(expected.filter(notAppend));
  });
});

test('the command asks, shows the same fingerprint as the card, and refuses an endpoint elsewhere', async () => {
  const add = (...options) => sayso.run(['provider', 'add', 'qwen', ...options], `${API_KEY}\r\n`);
  const [{ code, stderr }, { action }] = await Promise.all([
    add('--region', 'Beijing', '--workspace', 'ws-1'),
    person.approveNext(),
  ]);
  expect([code, stderr]).toEqual([0, expect.stringContaining(action.keyFingerprint)]);
  expect(action.url).toBe(
    'wss://ws-1.cn-beijing.maas.aliyuncs.com/api-ws/v1/realtime?model=qwen-audio-3.0-realtime-flash',
  );
  expect(await add('--endpoint', 'wss://example.invalid')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('on this computer'),
  });
});

test('the key, the audio and the words are in no file, log or answer, and a key in config.toml is refused', async () => {
  expect(await spoken()).toEqual(ANSWER);
  const everything = await Promise.all([
    person.client.call('qwen.settings', {}),
    person.client.call('activity.list', { limit: 100 }),
  ]);
  expect(JSON.stringify(everything)).not.toMatch(/Watt|water/);
  await sayso.stop();
  for (const secret of [API_KEY, 'sk-from-another-region']) {
    expect([
      received.some((text) => text.includes(secret)),
      sayso.log.includes(secret),
      filesHolding(sayso.scratch, secret),
    ]).toEqual([false, false, []]);
  }
  expect(sayso.log).not.toMatch(/Unexpected|Watt|water|AQEBAQEB/);
  // Nor are they inside the store, for someone who has the passphrase.
  const home = { storage: new FileStorage(sayso.folder), primitives: portablePrimitives };
  const vault = await Vault.open(home, await derivePassphraseKey(home, typedPassphrase(PASSPHRASE)), 'read');
  expect(JSON.stringify(await contentsOf(vault, ''))).toMatch(/^(?!.*(Watt|water|AQEBAQEB)).*qwen_turn/s);
  await vault.close();

  writeFileSync(join(sayso.folder, 'config.toml'), `[qwen]\napi_key = "${API_KEY}"\n`);
  const { code, stderr } = await sayso.run(['start', '--no-open']);
  expect([code, stderr.includes(API_KEY), stderr]).toEqual([
    1,
    false,
    expect.stringMatching(/line 2: a key does not belong here.*sayso provider add qwen/),
  ]);
});
