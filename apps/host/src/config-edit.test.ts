import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { editConfig } from './config-edit.ts';
import { parseConfig } from './config.ts';

test('an edit keeps comments, tables and line ends', () => {
  const saved = "# mine\r\ndisguise = 'Files' # why\r\n[shell]\r\ntimeout_seconds = 9\r\n";
  expect(editConfig(saved, { profile: 'calculator', panicTaps: 4, title: '' })).toBe(
    'panic_taps = 4\r\n# mine\r\ndisguise = "calculator" # why\r\n[shell]\r\ntimeout_seconds = 9\r\n',
  );
});

test('any title reads back as it was given, and changes nothing else', async () => {
  const title = fc
    .string({ unit: fc.constantFrom(...'"\'\\$&#=[] é😀akey'), maxLength: 25 })
    .map((text) => text.trim());
  await fc.assert(
    fc.property(title, title, (first, second) => {
      const config = parseConfig(editConfig(editConfig('port = 5', { title: first }), { title: second }));
      expect(config).toMatchObject({ port: 5, outward: { title: second, isPanicArmed: false } });
    }),
    { seed: 5 },
  );
});

test.each([
  ['hide_shortcut = "shift + control + h"', { hideShortcut: 'Ctrl+Shift+H' }],
  ['hide_shortcut = "f9"', { hideShortcut: 'F9' }],
  ['disguise = " Calculator"', { profile: 'calculator' }],
])('%s is understood', (text, outward) => {
  expect(parseConfig(text).outward).toMatchObject(outward);
});

test.each([
  'hide_shortcut = "H"',
  'hide_shortcut = "Ctrl+W"',
  'hide_shortcut = "Hyper+Ctrl+H"',
  'panic_taps = 1',
  'ephemeral = "yes"',
  'disguise = "clock"',
])('%s is refused', (text) => {
  expect(() => parseConfig(text)).toThrow(/line 1: "\w+" must be/);
});
