import {
  ENVELOPE_BYTES,
  draftFromBytes,
  draftToBytes,
  MAX_NOTE_CHARACTERS,
  MAX_TRANSCRIPT_BYTES,
} from '@sayso/protocol';
import { expect, test } from 'vitest';
import { ENVELOPE_CAPACITY, isAddressedTo, openEnvelope, publicKeyOf, sealEnvelope } from './envelope.ts';
import { randomBytes } from './random.ts';
import { Secret } from './secret.ts';

const key = Secret.random(32);
const publicKey = publicKeyOf(key);

test.each([0, 1, ENVELOPE_CAPACITY])('%i bytes come back, from an envelope of the one size', (length) => {
  const message = randomBytes(length);
  const envelope = sealEnvelope(publicKey, message);
  expect(envelope.length).toBe(ENVELOPE_BYTES);
  expect(Buffer.compare(openEnvelope(key, envelope), message)).toBe(0);
});

test('one byte too many is refused', () => {
  expect(() => sealEnvelope(publicKey, new Uint8Array(ENVELOPE_CAPACITY + 1))).toThrow(RangeError);
});

test.each(['語', '\u0001', '\n'])('the longest draft of %j fits', (character) => {
  const link = { id: 'a'.repeat(24) };
  const large = Number.MAX_SAFE_INTEGER;
  const draft = {
    ...link,
    sequence: large,
    heard: false,
    editing: { ...link, revision: large },
    replaces: { ...link, sequence: large },
    text: character.repeat(MAX_NOTE_CHARACTERS),
  };
  expect(draftFromBytes(openEnvelope(key, sealEnvelope(publicKey, draftToBytes(draft))))).toEqual(draft);
});

test('only the right public key can tell an envelope from noise, and only its private key opens it', () => {
  const envelope = sealEnvelope(publicKey, Uint8Array.of(7));
  const other = Secret.random(32);
  expect(isAddressedTo(publicKey, envelope)).toBe(true);
  expect(isAddressedTo(publicKeyOf(other), envelope)).toBe(false);
  expect(isAddressedTo(publicKey, randomBytes(ENVELOPE_BYTES))).toBe(false);
  expect(openEnvelope(other, envelope)).toBeUndefined();
});

test.each([0, 30, 70, 5000, ENVELOPE_BYTES - 1])('a changed byte at %i is noticed', (at) => {
  const envelope = sealEnvelope(publicKey, Uint8Array.of(7));
  envelope[at] ^= 1;
  expect(openEnvelope(key, envelope)).toBeUndefined();
});

test('so does one with every field at its longest', () => {
  const field = '\u0001'.repeat(500);
  const details = {
    happened: field,
    place: field,
    people: field,
    officer: field,
    report: field,
    notebook: field.slice(0, 60),
    tags: Array(20).fill(field.slice(0, 60)),
  };
  const draft = {
    text: '园'.repeat(MAX_NOTE_CHARACTERS),
    transcript: 'a'.repeat(MAX_TRANSCRIPT_BYTES),
    details,
    files: Array(30).fill('0'.repeat(24)),
  };
  expect(draftToBytes(draft).length + 500).toBeLessThan(ENVELOPE_CAPACITY);
});
