import { expect, test } from 'vitest';
import { createSpeller, withoutLoop } from './tokens.ts';

test('spelling joins pieces and bytes into one line, without markers or control characters', () => {
  const table = ['<unk>', '<s>', '</s>', '▁caf', '<0xC3>', '<0xA9>', '<0x0A>', '<0x1B>', '▁open'];
  const spell = createSpeller(new TextEncoder().encode(table.join('\n')));
  expect(spell([1, 3, 4, 5, 6, 7, 8, 32_001, 2])).toBe('café open');
});

test('a loop is cut back to one copy', () => {
  expect(withoutLoop([1, 2, 7, 8, 9, 7, 8, 9, 7, 8, 9, 7])).toEqual([1, 2, 7, 8, 9]);
  expect(withoutLoop([1, 5, 5, 5, 5, 5, 5, 5])).toEqual([1, 5]);
});

test('saying something twice is not a loop', () => {
  expect(withoutLoop([1, 7, 8, 9, 7, 8, 9])).toBeUndefined();
  expect(withoutLoop([1, 5, 5, 5])).toBeUndefined();
});
