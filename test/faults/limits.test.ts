// Each limit is exceeded while the process has a heap of 96 MiB, so that taking all of the input in would end it.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { randomHex } from '@sayso/crypto';
import * as protocol from '@sayso/protocol';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Client, draftOf, post } from '../support/client.ts';
import { PASSPHRASE, Sayso } from '../support/sayso.ts';
import { PATIENCE, rounds } from './dice.ts';

const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=96' } };
const sayso = new Sayso();
const text = (length) => 'x'.repeat(length);
const many = (length, make) => Array.from({ length }, make);
const anId = () => randomHex(12);
const file = () => ({ id: anId(), name: 'a', type: 'image/png', index: 0, bytes: Uint8Array.of(1) });
const chat = () => ({ chat: anId(), text: 'a', noteIds: [] });

/** A call, and its input at a given size. */
const SIZED = {
  MAX_NOTE_CHARACTERS: ['notes.save', (size) => draftOf(text(size))],
  MAX_TRANSCRIPT_BYTES: ['notes.save', (size) => draftOf('a', { transcript: text(size) })],
  MAX_FIELD_CHARACTERS: ['notes.save', (size) => draftOf('a', { details: { place: text(size) } })],
  MAX_TAGS: ['notes.save', (size) => draftOf('a', { details: { tags: many(size, anId) } })],
  MAX_FILES_PER_NOTE: ['notes.save', (size) => draftOf('a', { files: many(size, anId) })],
  MAX_FILE_NAME_CHARACTERS: ['files.append', (size) => ({ ...file(), name: text(size) })],
  MAX_QUERY_CHARACTERS: ['notes.ids', (size) => ({ search: text(size) })],
  MAX_NAME_CHARACTERS: ['notes.ids', (size) => ({ tag: text(size) })],
  MAX_PAGE_SIZE: ['notes.list', (limit) => ({ limit })],
  MAX_IDLE_MINUTES: ['settings.setIdleMinutes', (minutes) => ({ minutes })],
  MAX_LEASE_MINUTES: ['agents.keepOpen', (minutes) => ({ minutes })],
  MAX_SETTING_CHARACTERS: ['assistant.setNames', (size) => ({ names: [text(size)] })],
  MAX_SHARED_CHARACTERS: ['chat.review', (size) => ({ ...chat(), text: text(size) })],
  MAX_ATTACHED_NOTES: ['chat.review', (size) => ({ ...chat(), noteIds: many(size, anId) })],
  MAX_EXPORT_NOTES: [
    'export.begin',
    (count) => ({ format: 'csv', count, isEncrypted: false, passphrase: PASSPHRASE }),
  ],
  MAX_STARTER_NOTES: [
    'vault.setUpOther',
    (size) => ({ current: PASSPHRASE, next: PASSPHRASE, notes: many(size, anId) }),
  ],
  MAX_STARTER_CHARACTERS: [
    'vault.setUpOther',
    (size) => ({ current: PASSPHRASE, next: PASSPHRASE, notes: [text(size)] }),
  ],
};

let client;
beforeAll(async () => {
  client = await Client.unlock(await (await sayso.init()).start(CAPPED));
});
afterAll(() => sayso.remove());

/** Sends it from a second window, whose session the refusal ends. */
async function expectEnded(call, input) {
  const other = await Client.unlock(sayso);
  await expect(other.call(call, input)).rejects.toMatchObject({ code: 'unreachable' });
  expect(await client.texts()).toEqual([]);
}

test('each limit on a call lies exactly where it is stated', PATIENCE, async () => {
  for (const [index, [limit, [call, make]]] of Object.entries(SIZED).entries()) {
    const fits = (size) => protocol.calls[call].safeParse(make(size)).success;
    expect([fits(protocol[limit]), fits(protocol[limit] + 1)], limit).toEqual([true, false]);
    // The host applies them all in one place, and each try costs an unlock.
    if (index < rounds(1, Infinity)) await expectEnded(call, make(protocol[limit] + 1));
  }
});

test('a message that is too long, or full of mistakes, ends only its own session', PATIENCE, async () => {
  await expectEnded('bots.save', { toml: text(protocol.MAX_SOCKET_MESSAGE_BYTES) });
  await expectEnded('notes.merge', { arrivals: Array(1_700_000).fill({}) });
  await expectEnded('notes.merge', { arrivals: Array(24_000).fill({}) });
});

test('input that fits in a message but not in what reads it is refused', PATIENCE, async () => {
  const long = text(protocol.MAX_SOCKET_MESSAGE_BYTES - 1000);
  for (const [call, input, code] of [
    ['bots.save', { toml: long }, /bad_bot|no_passkey/],
    ['connectors.install', { manifest: long, bytes: Uint8Array.of(0), keys: {} }, /bad_manifest|no_passkey/],
    [
      'files.append',
      { ...file(), bytes: new Uint8Array(protocol.FILE_CHUNK_BYTES + 1) },
      /too_large|bad_request/,
    ],
  ]) {
    await expect(client.call(call, input), call).rejects.toMatchObject({ code: expect.stringMatching(code) });
  }
  const unlock = async (size) => (await post(sayso, '/vault/unlock', { passphrase: text(size) })).status;
  expect(await unlock(protocol.MAX_PASSPHRASE_CHARACTERS + 1)).toBe(400);
  expect(await unlock(protocol.MAX_BODY_BYTES)).toBe(413);
  expect(await sayso.run(['run', '--', 'echo', text(70_000)])).toMatchObject({ code: 1, stdout: '' });
  expect(await client.texts()).toEqual([]);
  expect(sayso.log).not.toContain('Unexpected');
});

test('a command given a file of 1 GiB refuses it', PATIENCE, async () => {
  const folder = join(sayso.scratch, 'huge');
  fs.mkdirSync(folder);
  const [config, manifest] = ['config.toml', 'manifest.toml', 'connector.wasm'].map((name) => {
    fs.writeFileSync(join(folder, name), '');
    fs.truncateSync(join(folder, name), 2 ** 30);
    return join(folder, name);
  });
  for (const [args, reason] of [
    [['start', '--no-open', '--data', folder], /64 KiB/],
    [['connector', 'check', folder], /KiB|MiB|too large/],
    [['verify', manifest], /not a receipt/],
    [['transcribe', manifest], /not a WAV/],
    [['travel', 'restore', '--from', config, '--data', join(folder, 'data')], /damaged/],
  ]) {
    const { code, stdout, stderr } = await sayso.run(args, PASSPHRASE, CAPPED);
    expect([code, stdout + stderr], args[0]).toEqual([1, expect.stringMatching(reason)]);
  }
});
