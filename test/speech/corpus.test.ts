import { join } from 'node:path';
import { loadModels, transcribeRecording } from '@sayso/voice';
import { expect, test } from 'vitest';
import { readCorpus, wordErrorRate } from '../../bench/speech-corpus.ts';
import { readInstalledModel } from '../../scripts/models.ts';

const reference = process.env.SAYSO_REFERENCE;

test('word error rate counts substitutions, deletions and insertions, but not punctuation', () => {
  expect(wordErrorRate([{ said: "don't take five", heard: "Don't, take 5." }])).toBe(0);
  expect(wordErrorRate([{ said: 'a b c d e f', heard: 'a x c e f g' }])).toBe(50);
});

test.runIf(reference)(
  'human speech has under 10% word errors, and no clip is empty',
  { timeout: 300_000 },
  async () => {
    const models = await loadModels(readInstalledModel);
    const results = [];
    for (const { text, audio } of await readCorpus(join(reference ?? '', 'data', 'speech'))) {
      results.push({ said: text, heard: (await transcribeRecording(models, [audio])).text });
    }
    expect(results.filter(({ heard }) => heard === '')).toEqual([]);
    expect(wordErrorRate(results)).toBeLessThan(10);
  },
);
