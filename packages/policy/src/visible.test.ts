import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reveal, revealAsText } from './visible.ts';

test.each([
  ['git commit -m "café 公园 हिंदी"', 'git commit -m "café 公园 हिंदी"'],
  ['a\nb\r\t\x1b[2K\x7f\x85', 'a‹\\n›b‹\\r›‹\\t›‹U+001B›[2K‹U+007F›‹U+0085›'],
  ['safe\u202etxt.sh\u2066', 'safe‹U+202E›txt.sh‹U+2066›'],
  ['r\u200bm\u00ad\u{e0041}\ufe0f\u3164\u2800', 'r‹U+200B›m‹U+00AD›‹U+E0041›‹U+FE0F›‹U+3164›‹U+2800›'],
  ['a\u00a0b\u2028', 'a‹U+00A0›b‹U+2028›'],
  ['א 1 ب', '‹U+05D0› 1 ‹U+0628›'],
  [' a  b ', '‹␣›a‹␣›‹␣›b‹␣›'],
  ['\u0301e\u0301\u0301\u0301', '‹U+0301›e\u0301\u0301‹U+0301›'],
])('%j is shown as %j', (text, shown) => {
  expect(revealAsText(text)).toBe(shown);
});

test('the pieces give back the whole text, and those shown as they are hide nothing', async () => {
  const named = { '␣': ' ', '\\n': '\n', '\\r': '\r', '\\t': '\t' };
  const original = ({ text, isStandIn }) =>
    isStandIn ? (named[text] ?? String.fromCodePoint(parseInt(text.slice(2), 16))) : text;
  const unit = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.nat(0x3000).map((code) => String.fromCharCode(code)),
    fc.constant(' '),
  );
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
      const pieces = reveal(text);
      expect(pieces.map(original).join('')).toBe(text);
      for (const piece of pieces)
        expect(piece.text).not.toMatch(/\p{C}|\p{Bidi_Control}|\p{Script=Hebrew}|\p{Script=Arabic}| {2}/u);
    }),
    { seed: 2027, numRuns: 1000 },
  );
});
