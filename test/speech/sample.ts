import { readFileSync } from 'node:fs';
import type { Samples } from '@sayso/voice';
import { decodeWav } from '@sayso/voice/testing/signals';

export const SAMPLE_PATH = new URL('../../apps/pwa/public/sample.wav', import.meta.url);
export const SAMPLE_TEXT =
  'Please water the plants in the kitchen. We also need bread and milk for the weekend.';

export function sampleSpeech(): Promise<Samples> {
  return decodeWav(readFileSync(SAMPLE_PATH));
}
