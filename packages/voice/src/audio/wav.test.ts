import { hasCode } from '@sayso/protocol/errors';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeWav, tone } from '../testing/signals.ts';
import { buildWav } from '../testing/wav-builder.ts';
import { peakOf } from './format.ts';
import { nameFormat } from './name-format.ts';
import { readWav } from './wav.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const SOUND = tone(0.0301, 440);

function patched(offset: number, size: number, value: number): Buffer {
  const wav = buildWav([SOUND]);
  wav.writeUIntLE(value, offset, size);
  return wav;
}

test('every layout gives the same sound back, however its bytes arrive', async () => {
  const encodings = fc.constantFrom(
    ...[8, 16, 24, 32].map((bits) => ({ tag: 1, bits })),
    ...[32, 64].map((bits) => ({ tag: 3, bits })),
  );
  const layouts = fc.record({
    container: fc.constantFrom('RIFF', 'RIFX', 'RF64'),
    isExtensible: fc.boolean(),
    metadataBytes: fc.option(fc.nat(5_000), { nil: undefined }),
  });
  const channels = fc.integer({ min: 1, max: 8 });
  await fc.assert(
    fc.property(encodings, layouts, channels, fc.nat(6_000), async (encoding, layout, count, cut) => {
      const wav = buildWav(Array(count).fill(SOUND), { ...encoding, ...layout });
      const heard = await decodeWav(wav.subarray(0, cut), wav.subarray(cut));
      expect(heard).toHaveLength(SOUND.length);
      const error = peakOf(heard.map((sample, index) => sample - (SOUND[index] ?? 0)));
      expect(error).toBeLessThan(2 ** (1 - encoding.bits) + 1e-6);
    }),
    SEEDED,
  );
});

test('a corrupted file gives finite sound or a clear refusal', async () => {
  const edits = fc.array(fc.tuple(fc.nat(90), fc.nat(255)), { maxLength: 6 });
  await fc.assert(
    fc.property(edits, fc.nat(2_500), async (changes, length) => {
      const wav = buildWav([SOUND], { tag: 3, bits: 32, metadataBytes: 3 });
      for (const [offset, byte] of changes) wav[offset] = byte;
      const isSound = await decodeWav(wav.subarray(0, length)).then(
        (heard) => heard.every(Number.isFinite),
        (error: unknown) => hasCode(error, 'bad_audio'),
      );
      expect(isSound).toBe(true);
    }),
    SEEDED,
  );
});

test.each([0, 0x7fff_ffff, 0xffff_ffff])('a declared size of %i is read to the end', async (declaredSize) => {
  expect(await decodeWav(buildWav([SOUND], { declaredSize }))).toHaveLength(SOUND.length);
});

test('a file cut off mid-sample gives what it has', async () => {
  expect(await decodeWav(buildWav([SOUND, SOUND]).subarray(0, 44 + 403))).toHaveLength(100);
});

test('metadata after an empty recording is not sound', async () => {
  expect(await decodeWav(buildWav([[]], { metadataBytes: 100 }))).toHaveLength(0);
});

test('channels in opposite phase do not cancel', async () => {
  expect(peakOf(await decodeWav(buildWav([SOUND, SOUND.map((sample) => -sample)])))).toBeGreaterThan(0.49);
});

test.each([
  ['A-law', 6, [0xd5, 0x55, 0xaa, 0x2a], [8, -8, 32_256, -32_256]],
  ['mu-law', 7, [0xff, 0xfe, 0x80, 0x00], [0, 8, 32_124, -32_124]],
])('%s is expanded', async (_name, tag, codes, values) => {
  const wav = buildWav([[0, 0, 0, 0]], { tag, bits: 8 });
  wav.set(codes, 44);
  expect(Array.from(await decodeWav(wav), (sample) => sample * 32_768)).toEqual(values);
});

test.each([
  ['IMA ADPCM', patched(20, 2, 0x11)],
  ['0 channels', patched(22, 2, 0)],
  ['65535 channels', patched(22, 2, 65_535)],
  ['1 samples a second', patched(24, 4, 1)],
  ['4294967295 samples a second', patched(24, 4, 0xffff_ffff)],
  ['0 bits', patched(34, 2, 0)],
  ['no sound', patched(16, 4, 0xffff_fff0)],
  ['empty', Buffer.alloc(0)],
])('the refusal says "%s"', async (words, wav) => {
  await expect(decodeWav(wav)).rejects.toThrow(words);
});

test.each([
  ['MP3', '\xff\xfb\x90\x00'],
  ['MP3', 'ID3\x04\0\0\0\x10\0\0'],
  ['M4A', '\0\0\0\x20ftypM4A '],
  ['Ogg', 'OggS'],
  ['FLAC', 'fLaC'],
  ['AMR', '#!AMR\n'],
  ['CAF', 'caff'],
  ['WebM', '\x1a\x45\xdf\xa3\x87\x42\x82\x84webm'],
])('%s is named', async (name, start) => {
  const file = Buffer.concat([Buffer.from(start, 'latin1'), Buffer.alloc(200)]);
  await expect(readWav([file], nameFormat).next()).rejects.toThrow(`This file is ${name}, not WAV.`);
});
