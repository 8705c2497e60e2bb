import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { between, noise, tone } from '../testing/signals.ts';
import { joinSamples, peakOf, SAMPLE_RATE, type Samples } from './format.ts';
import { Resampler } from './resampler.ts';

const SEEDED = { seed: 1, numRuns: 40 };
const rates = fc.oneof(
  fc.constantFrom(8_000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000),
  fc.integer({ min: 6_000, max: 200_000 }),
);

function resample(rate: number, ...chunks: Samples[]): Samples {
  const resampler = new Resampler(rate);
  return joinSamples([...chunks.map((chunk) => resampler.push(chunk)), resampler.flush()]);
}

test('a tone keeps its pitch, level and timing', async () => {
  await fc.assert(
    fc.property(rates, fc.integer({ min: 50, max: 2_200 }), (rate, hertz) => {
      const expected = tone(0.1, hertz);
      const error = resample(rate, tone(0.1, hertz, rate)).map((sample, at) => sample - (expected[at] ?? 0));
      expect(peakOf(between(error, 0.02, 0.08))).toBeLessThan(0.003);
    }),
    SEEDED,
  );
});

test('sound above 8 kHz is removed, not folded into speech', async () => {
  await fc.assert(
    fc.property(fc.constantFrom(44_100, 48_000), fc.integer({ min: 8_100, max: 22_000 }), (rate, hertz) => {
      expect(peakOf(between(resample(rate, tone(0.1, hertz, rate)), 0.02, 0.08))).toBeLessThan(0.0005);
    }),
    SEEDED,
  );
});

test('the output has the same duration and does not depend on chunking', async () => {
  const input = noise(0.2, 0.5);
  await fc.assert(
    fc.property(rates, fc.array(fc.nat(input.length)), (rate, cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b)];
      const output = resample(rate, ...edges.map((start, index) => input.slice(start, edges[index + 1])));
      expect(output).toHaveLength(Math.ceil((input.length * SAMPLE_RATE) / rate));
      expect(output).toEqual(resample(rate, input));
    }),
    SEEDED,
  );
});
