import { expect, test } from 'vitest';
import { parseConfig } from './config.ts';

test('an empty file gives the defaults', () => {
  expect(parseConfig('')).toMatchObject({ port: 4870 });
});

test('tables propose policy, and say nothing of the settings that they leave out', () => {
  const text =
    '[sentinel]\nrate_limit_per_minute = 10\napproval_needs_passphrase = true\n[audit]\nretention_days = 7';
  expect(parseConfig(text).policy).toStrictEqual({ asksPerMinute: 10, askPassphrase: true, activityDays: 7 });
});

test.each([
  ['[sentinel]\n\nrate_limit_per_minuet = 5', /line 3: "sentinel.rate_limit_per_minuet" is not a setting/],
  [
    '[sentinel]\napproval_timeout_seconds = 9\n[shell]\ntimeout_seconds = 0',
    /line 4: "shell.timeout_seconds" must be/,
  ],
  ['port = 1\n[Sentinel]', /line 2: "Sentinel" is not a setting/],
  ['sentinel = 5', /line 1: "sentinel" must be a table/],
  ['# port\n\nPort = 1', /line 3: "Port" is not a setting/],
  ['# port = 1\r\nport = "4870"\r\n', /line 2: "port" must be a whole number/],
  ['port = 70000', /line 1: "port" must be a whole number from 1 to 65535/],
  ['\nport = “4870”', /line 2: it has a curly quote/],
  ['# old Mac\rport\u00a0= 1', /line 2: .*special space/],
  ['p\0o\0r\0t\0', /UTF-16/],
])('%j names its line and cause', (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
});

test.each(['key = "sk-private"', 'port = sk-private'])('a value is never quoted back: %s', (text) => {
  expect(() => parseConfig(text)).toThrow(/^(?!.*private)/s);
});
