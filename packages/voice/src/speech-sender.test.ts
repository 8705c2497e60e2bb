import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodePcm } from './audio/pcm.ts';
import { SpeechSender } from './speech-sender.ts';

test('however samples arrive, the first 25 s go out whole, in order, one chunk at a time', async () => {
  await fc.assert(
    fc.property(fc.array(fc.nat(90_000), { maxLength: 12 }), async (lengths) => {
      const sent = [];
      let isBusy = false;
      const sender = new SpeechSender(async (index, pcm) => {
        expect([index, isBusy]).toEqual([sent.length, false]);
        isBusy = true;
        sent.push(await Promise.resolve(decodePcm(pcm)));
        isBusy = false;
      });
      const wave = (index) => 1.2 * Math.sin(index / 7);
      let total = 0;
      for (const length of lengths) sender.push(Float32Array.from({ length }, () => wave(total++)));
      await sender.finish();
      const samples = sent.flatMap((chunk) => [...chunk]);
      expect([samples.length, sent.every(({ length }) => length > 0 && length <= 1600)]).toEqual([
        Math.min(total, 400_000),
        true,
      ]);
      expect(
        samples.every((sample, index) => Math.abs(sample - Math.max(-1, Math.min(1, wave(index)))) < 1e-4),
      ).toBe(true);
    }),
    { seed: 2027, numRuns: 15 },
  );
});
