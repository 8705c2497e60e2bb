import { expect, test } from 'vitest';
import { decodeFrame, encodeFrame } from './frames.ts';

test.each([{}, { bytes: new Uint8Array(100).fill(0x2c) }])(
  'only real values count towards the limit',
  (rest) => {
    const wordy = { input: { text: '\\",[{'.repeat(100), ...rest } };
    expect(decodeFrame(encodeFrame(wordy), 10)).toEqual(wordy);
    const crowded = encodeFrame({ input: { text: '\\', list: Array(10).fill(0), ...rest } });
    expect(() => decodeFrame(crowded, 10)).toThrow('too many values');
  },
);
