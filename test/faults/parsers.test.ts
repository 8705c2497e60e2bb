// Each parser gets damaged copies of real input. It must answer, or refuse in the way that its callers expect.
import { buffer } from 'node:stream/consumers';
import { anthropic } from '@sayso/assistant/adapters/anthropic';
import { openai } from '@sayso/assistant/adapters/openai';
import { parseBot } from '@sayso/connectors/bots/definition';
import { readFeed } from '@sayso/connectors/feed';
import { parseManifest } from '@sayso/connectors/manifest';
import { openSnapshot, Secret } from '@sayso/crypto';
import { sign } from '@sayso/crypto/signing';
import { bundleOf } from '@sayso/notebook/export/bundle';
import { verifyBundle } from '@sayso/notebook/export/verify';
import { textIn } from '@sayso/notebook/import-text';
import * as protocol from '@sayso/protocol';
import { readWav } from '@sayso/voice/audio/wav';
import { readEvent } from '@sayso/voice/qwen/events';
import { buildWav } from '@sayso/voice/testing/wav-builder';
import { parse, stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { editConfig } from '../../apps/host/src/config-edit.ts';
import { parseConfig } from '../../apps/host/src/config.ts';
import { DIALECTS } from '../../apps/host/src/hook/dialects.ts';
import { withHook } from '../../apps/host/src/hook/settings-edit.ts';
import { parseToolCall } from '../../apps/host/src/hook/tool-call.ts';
import { CLEARED, press } from '../../apps/pwa/src/covers/calculate.ts';
import { enRecord } from '../../apps/pwa/src/locales/en-record.ts';
import { manifestWith, signed } from '../support/connectors.ts';
import { EVENTS } from '../support/fake-model.ts';
import { Dice, PATIENCE, rounds } from './dice.ts';
import { mutateBytes, mutateValue } from './mutate.ts';

const ROUNDS = rounds(150, 3000);
const JSON_TEXT = { parse: JSON.parse, stringify: JSON.stringify };
const TOML_TEXT = { parse, stringify };
const ANY_ERROR = Symbol('its caller catches everything');

const SOUND = Array.from({ length: 400 }, (_, index) => Math.sin(index / 5) / 2);
const CONFIG = `port = 4870\ndisguise = "notes" # bland\nhide_shortcut = "Ctrl+Shift+H"\n[sentinel]\nrate_limit_per_minute = 60\n[bot.tool_policy]\nallow = ["a*"]\n`;
const STEPS = [{ name: 'one', connector: 'news', action: 'get', input: { path: '{{trigger.time}}' } }];
const DRAFT = { id: 'a'.repeat(24), sequence: 1, text: 'One\nTwo', heard: false, details: { tags: ['a'] } };
const HOOK = { matcher: '*', hooks: [{ type: 'command', command: 'sayso hook claude' }] };
const SNAPSHOT_HEADER = `${`sayso backup 1 ${'a'.repeat(24)} 100`.padEnd(63)}\n`;
const key = Secret.take(new Uint8Array(32).fill(1));
const BUNDLE = await buffer(
  bundleOf(
    [{ number: 1, isMachineHeard: false, text: 'Words', facts: {}, files: [], revisions: [] }],
    enRecord.document,
    { sign: async (manifest) => sign(key, manifest) },
  ),
);

const eventsOf = (api) =>
  EVENTS[api]({ text: ['Hello'], calls: [['a__b', '{"c":1}']], usage: [1, 2] }).flatMap(
    (event) => /data: (\{.*)/.exec(event)?.[1] ?? [],
  );

/** A shape that the rest of the assistant could trip over must never get past the adapter. */
const modelStream = (adapter, api) => ({
  seeds: eventsOf(api),
  format: JSON_TEXT,
  refusal: ANY_ERROR,
  read: (bytes) => adapter.read(String(bytes)),
  check(pieces) {
    for (const { text = '', json = '', name = '', input = 0, output = 0, index = 0 } of pieces) {
      expect([text, json, name].map((each) => typeof each)).toEqual(['string', 'string', 'string']);
      expect([input, output, index].every((each) => Number.isFinite(each) && each >= 0)).toBe(true);
    }
  },
});

const PARSERS = {
  WAV: {
    seeds: [{}, { bits: 24, isExtensible: true, rate: 44_100 }, { tag: 3, bits: 32, metadataBytes: 9 }].map(
      (options) => buildWav([SOUND, SOUND], options),
    ),
    refusal: /^bad_audio$/,
    async read(bytes) {
      const blocks = [];
      for await (const block of readWav([bytes.subarray(0, 21), bytes.subarray(21)]))
        blocks.push(block.slice());
      return blocks;
    },
    check: (blocks) => expect(blocks.every((block) => block.every(Number.isFinite))).toBe(true),
  },
  'a socket frame': {
    seeds: [
      protocol.encodeFrame({ sequence: 1, call: 'drafts.open', input: { bytes: Uint8Array.of(1, 2) } }),
    ],
    refusal: ANY_ERROR,
    read: (bytes) => protocol.callMessage.parse(protocol.decodeFrame(new Uint8Array(bytes))),
    check: (message) => expect(protocol.decodeFrame(protocol.encodeFrame(message))).toEqual(message),
  },
  'a sealed draft': {
    seeds: [protocol.draftToBytes(DRAFT)],
    refusal: ANY_ERROR,
    read: (bytes) => protocol.draft.parse(protocol.draftFromBytes(bytes)),
    check: (draft) => expect(protocol.draftFromBytes(protocol.draftToBytes(draft))).toEqual(draft),
  },
  'config.toml': {
    seeds: [CONFIG],
    format: TOML_TEXT,
    refusal: /^bad_config$/,
    read: (bytes) => editConfig(String(bytes), { profile: 'calculator' }),
    check: (text) => expect(parseConfig(text).outward.profile).toBe('calculator'),
  },
  'a manifest': {
    seeds: [
      signed(
        manifestWith([
          { type: 'NetworkOutbound', host: 'localhost:4871' },
          { type: 'FilesystemRead', path: '~/notes' },
        ]),
      ),
    ],
    format: TOML_TEXT,
    refusal: /^bad_manifest$/,
    read: (bytes) => parseManifest(String(bytes)),
  },
  'a bot': {
    seeds: [
      { type: 'cron', schedule: '0 9 * * 1-5' },
      { type: 'note', tag: 'door' },
    ].map((trigger) => stringify({ name: 'daily', trigger, steps: STEPS })),
    format: TOML_TEXT,
    refusal: /^bad_bot$/,
    read: (bytes) => parseBot(String(bytes)),
  },
  'the inside of a backup': {
    seeds: [Buffer.concat([Buffer.from(SNAPSHOT_HEADER), Buffer.alloc(131_152 + 100)])],
    refusal: /^(bad_backup|newer_format)$/,
    async read(bytes) {
      async function* chunks() {
        yield* [bytes.subarray(0, 30), bytes.subarray(30)];
      }
      const { vault, store } = await openSnapshot(chunks());
      return [vault.length, (await buffer(store)).length];
    },
    check: (sizes) => expect(sizes).toEqual([131_152, 100]),
  },
  'a bundle': {
    seeds: [BUNDLE],
    refusal: /^bad_bundle$/,
    read: (bytes) => verifyBundle(new Blob([bytes])),
    check: (verdict) => expect(verdict).toEqual({ publicKey: sign(key, BUNDLE).publicKey, fileCount: 2 }),
  },
  'an imported text': {
    seeds: ['\uFEFF# Café\r\n\r\n你好 🙂\n'],
    read: (bytes) => textIn(new Blob([bytes])),
    check: ({ text = 'refused' }) => expect(text).toMatch(/^[^\0\r]+$/),
  },
  'a feed': {
    seeds: [
      '<rss version="2.0"><channel><title>T</title><item><title>A &amp; B</title><description>&lt;b>C</description></item></channel></rss>',
    ],
    refusal: ANY_ERROR,
    read: (bytes) => readFeed(String(bytes)),
    check: ({ title, items }) =>
      expect([title, ...items.flatMap(Object.values)].every((each) => typeof each === 'string')).toBe(true),
  },
  'a shortcut': {
    seeds: ['ctrl + shift + h', 'Alt-F9'],
    read: (bytes) => protocol.spellShortcut(String(bytes)),
    check: (spelled) => expect(spelled && protocol.spellShortcut(spelled)).toBe(spelled),
  },
  'a hook’s input': {
    seeds: [JSON.stringify({ session_id: 's', cwd: '.', tool_name: 'Read', tool_input: { file_path: 'a' } })],
    format: JSON_TEXT,
    refusal: /^bad_request$/,
    read: (bytes) => parseToolCall(bytes, DIALECTS.claude),
  },
  'an agent’s settings': {
    seeds: [JSON.stringify({ a: [1], hooks: { PreToolUse: [{ hooks: [{ command: 'other' }] }] } }, null, 2)],
    format: JSON_TEXT,
    refusal: /^bad_config$/,
    read: (bytes) => withHook(String(bytes), 'PreToolUse', HOOK),
    check: (text) => expect(text).toContain('sayso hook claude'),
  },
  'an OpenAI stream': modelStream(openai, 'openai'),
  'an Anthropic stream': modelStream(anthropic, 'anthropic'),
  'a Qwen event': {
    seeds: [
      { type: 'response.audio.delta', response_id: 'r', item_id: 'i', delta: 'AAAA' },
      { type: 'response.done', response: { id: 'r', status: 'completed', output: [{ type: 'message' }] } },
    ].map((event) => JSON.stringify(event)),
    format: JSON_TEXT,
    refusal: /^provider_/,
    read: (bytes) => readEvent(String(bytes)),
  },
};

function damaged(dice, seed, format) {
  if (format && dice.oneIn(2)) {
    const value = mutateValue(dice, format.parse(seed));
    try {
      return Buffer.from(format.stringify(value));
    } catch {
      // TOML cannot hold every value.
    }
  }
  return mutateBytes(dice, seed);
}

test.for(Object.keys(PARSERS))('%s', PATIENCE, async (name) => {
  const { seeds, format, refusal, read, check } = PARSERS[name];
  const dice = new Dice(name);
  for (const seed of seeds) {
    const value = await read(Buffer.from(seed));
    check?.(value);
  }
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = damaged(dice, dice.pick(seeds), format);
    const where = `round ${round}: ${JSON.stringify(bytes.toString('utf8', 0, 400))}`;
    let value;
    try {
      value = await read(bytes);
    } catch (error) {
      if (refusal === ANY_ERROR) continue;
      if (!refusal || !(error instanceof protocol.SaysoError)) throw new Error(where, { cause: error });
      expect(error.code, where).toMatch(refusal);
      continue;
    }
    check?.(value);
  }
  expect(Object.keys(Object.prototype)).toEqual([]);
});

test('the calculator stays small whatever is pressed', PATIENCE, () => {
  const dice = new Dice('calculator');
  const keys = '0123456789.⌫±%=+−×÷C'.split('');
  let sum = CLEARED;
  let longest = 0;
  for (let round = 0; round < ROUNDS * 5; round++) {
    const pressed = dice.pick(keys);
    for (let left = dice.pick([1, 1, 1, 60]); left > 0; left--) sum = press(sum, pressed);
    longest = Math.max(longest, sum.entry.length);
  }
  expect(longest).toBeLessThan(30);
});
