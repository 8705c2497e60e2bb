import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { framesIn } from '../audio/format.ts';
import { Segmenter, type FrameVerdict, type Span } from './segmenter.ts';

function run(frames: number, speechProbability: number, energy = 1): FrameVerdict[] {
  return Array.from({ length: frames }, () => ({ speechProbability, energy }));
}

function phrasesIn(verdicts: FrameVerdict[]): Span[] {
  const segmenter = new Segmenter('live');
  const spans = [...verdicts.map((verdict) => segmenter.add(verdict)), segmenter.close()];
  return spans.filter((span) => span !== undefined);
}

test('every frame of speech is in exactly one phrase, and no phrase is too long for the model', async () => {
  const talk = fc.array(fc.tuple(fc.integer({ min: 3, max: 1_200 }), fc.nat(80)), { maxLength: 8 });
  await fc.assert(
    fc.property(talk, (runs) => {
      const verdicts = runs.flatMap(([speech, quiet]) => [...run(speech, 1), ...run(quiet, 0)]);
      const spans = phrasesIn(verdicts);
      const isCoveredOnce = ({ speechProbability }: FrameVerdict, frame: number): boolean =>
        speechProbability === 0 ||
        spans.filter(({ start, end }) => start <= frame && frame < end).length === 1;
      expect(verdicts.every(isCoveredOnce)).toBe(true);
      for (const { start, end } of spans) expect(end - start).toBeLessThan(framesIn(16));
    }),
    { seed: 1 },
  );
});

test('unbroken speech is cut at its quietest moment', () => {
  const [first] = phrasesIn([...run(350, 1), ...run(3, 1, 0.01), ...run(300, 1)]);
  expect(first).toEqual({ start: 0, end: 351 });
});

test('a blip is not a phrase', () => {
  expect(phrasesIn([...run(20, 0), ...run(2, 1), ...run(60, 0)])).toEqual([]);
});
