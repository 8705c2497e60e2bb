import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseManifest } from '@sayso/connectors/manifest';
import { refuseIfToxic, verifyPackage } from '@sayso/connectors/package';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { manifestWith, RELAY, signed, writePackage } from '../support/connectors.ts';
import { BACKUP, fresh } from '../support/fresh.ts';

const NET = { type: 'NetworkOutbound', host: 'example.org' };
const KEY = { type: 'KeychainRead', key: 'k', host: 'EXAMPLE.org:443' };
const READ = { type: 'FilesystemRead', path: '~/a' };
const SHELL = { type: 'ShellExec' };
const verify = (text, wasm = RELAY) => verifyPackage({ manifest: parseManifest(text), wasm });

test('the way a manifest is saved does not change its signature, and any change to what it says does', () => {
  const text = signed(manifestWith([NET]));
  const [first, second, ...rest] = text.split('\n');
  for (const same of [
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    `# note\n${text}`,
    [second, first, ...rest].join('\n'),
    text.normalize('NFD'),
    signed(text),
  ])
    expect(verify(same)).toHaveLength(64);
  for (const [from, to] of [
    ['example.org', 'example.net'],
    ['read_only = true', ''],
    ['version = "1"', 'version = "2"'],
  ])
    expect(() => verify(text.replace(from, to))).toThrow('signature does not match');
  expect(() => verify(text, RELAY.with(20, 1))).toThrow('hash does not match');
  expect(() => verify(manifestWith())).toThrow('unsigned');
});

test.each([
  [{ type: 'NetworkOutbound', hots: 'example.org' }, 'hots', 'is not a setting'],
  [{ type: 'NetworkOutbound', host: '*.example.org' }, '*.', 'one exact host'],
  [{ type: 'NetworkOutbound', host: 'https://example.net' }, 'https', 'one exact host'],
  [{ type: 'NetworkOutbound', host: '0:4870' }, '0:4870', 'one exact host'],
  [{ type: 'NetworkOutbound', host: '[::ffff:127.0.0.1]' }, 'ffff', 'one exact host'],
  [{ type: 'FilesystemRead', path: '/a/../b' }, '../', 'full path'],
  [{ type: 'networkoutbound', host: 'a' }, 'networkoutbound', 'must be NetworkOutbound'],
])('%j names its line', (capability, mark, problem) => {
  const text = manifestWith([NET, capability]);
  const line = text.split('\n').findIndex((each) => each.includes(mark)) + 1;
  expect(() => parseManifest(text)).toThrow(new RegExp(`line ${line}: .*${problem}`));
});

test.each([
  ['[actions.input_schema.properties.to]\ntype = "String"', 'String', 'in lower case'],
  ['input_schema = \'{"properties":{"to":{"type":"text"}}}\'', 'text', 'must be one of string'],
  ['read_only = True', 'True', 'true and false in lower case'],
])('%j names its line and the way out', (added, mark, problem) => {
  const lines = ['name = "a"', 'version = "1"', 'author = "a"', 'description = "a"', '[[actions]]'];
  const text = [...lines, 'name = "a"', 'description = "a"', added].join('\n');
  const line = text.split('\n').findIndex((each) => each.includes(mark)) + 1;
  expect(() => parseManifest(text)).toThrow(new RegExp(`line ${line}: .*${problem}`));
});

test('a mangled manifest is read or refused, and never crashes the parser', async () => {
  const text = signed(manifestWith([NET]));
  await fc.assert(
    fc.property(
      fc.nat(text.length),
      fc.nat(30),
      fc.string({ unit: fc.constantFrom(...'[]{}"\'=.\n\\#a1 \0é') }),
      (at, cut, added) => {
        try {
          parseManifest(text.slice(0, at) + added + text.slice(at + cut));
        } catch (error) {
          expect(error.code).toBe('bad_manifest');
        }
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});

test.each([
  [[KEY, NET, { ...NET, host: 'example.org:8443' }], 'KeychainRead + NetworkOutbound'],
  [[READ, NET], 'FilesystemRead + NetworkOutbound'],
  [[SHELL, { ...NET, host: 'localhost:1' }], 'ShellExec + NetworkOutbound'],
  [[{ ...NET, type: 'BrowserNavigate' }, KEY], 'BrowserNavigate + KeychainRead'],
  [[{ ...READ, type: 'FilesystemWrite' }, SHELL], 'FilesystemWrite + ShellExec'],
  [[KEY, SHELL], 'KeychainRead + ShellExec'],
])('toxic: %j', (capabilities, pair) => {
  expect(() => refuseIfToxic(parseManifest(manifestWith(capabilities)))).toThrow(pair);
});

test('an author makes a key, signs, checks and tries a connector, with no host', async () => {
  const sayso = fresh();
  const [folder, key] = [
    writePackage(join(sayso.scratch, 'relay'), manifestWith([KEY, NET])),
    join(sayso.scratch, 'key'),
  ];
  const run = async (args, input) => {
    const { code, stdout, stderr } = await sayso.run(['connector', ...args], input);
    return `${code} ${stdout}${stderr}`;
  };
  expect(await run(['check', folder])).toMatch(/^1 It is unsigned/);
  const fingerprint = /[0-9a-f]{64}/.exec(await run(['keygen', '--out', key], BACKUP))[0];
  expect(readFileSync(key, 'latin1')).toMatch(/^age-encryption/);
  expect(await run(['sign', folder, '--key', key], BACKUP)).toMatch(/^0 /);
  expect(await run(['check', folder])).toMatch(new RegExp(`^0 .*${fingerprint}`));
  expect(await run(['test', folder, 'echo', '--input', '{"a":"é"}'])).toBe('0 {"a":"é"}\n');
  expect(await run(['test', folder, 'spin'])).toMatch(/^1 .*fuel/);
  expect(await run(['test', folder, 'run_command', '--input', '{"argv":["true"]}'])).toMatch(
    /^1 .*run_command/,
  );
  expect(await run(['test', folder, 'http', '--input', '{"url":"https://example.net"}'])).toMatch(
    /^1 .*not a host that it declared/,
  );
  expect(await run(['test', folder, 'http', '--input', '{"url":"https://example.org"}'])).toMatch(
    /^1 .*performs no http/s,
  );
});
