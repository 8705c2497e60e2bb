import { expect, test } from 'vitest';
import { parseConfig } from './config.ts';

test('an empty file gives the defaults', () => {
  expect(parseConfig('')).toMatchObject({ port: 4870 });
});

test.each([
  ['# port\n\nPort = 1', /line 3: "Port" is not a setting/],
  ['# port = 1\r\nport = "4870"\r\n', /line 2: "port" must be a whole number/],
  ['port = 70000', /line 1: "port" must be a whole number from 1 to 65535/],
  ['\nport = “4870”', /line 2: /],
  ['p\0o\0r\0t\0', /UTF-16/],
])('%j names its line and cause', (text, message) => {
  expect(() => parseConfig(text)).toThrow(message);
});

test.each(['key = "sk-private"', 'port = sk-private'])('a value is never quoted back: %s', (text) => {
  expect(() => parseConfig(text)).toThrow(/^(?!.*private)/s);
});
