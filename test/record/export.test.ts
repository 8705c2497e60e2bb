import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { BlobReader, BlobWriter, TextReader, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { sealWithAge } from '@sayso/crypto/age';
import { bundleOf } from '@sayso/notebook/export/bundle';
import { toCsv } from '@sayso/notebook/export/csv';
import { entriesOf, FIELDS } from '@sayso/notebook/export/entries';
import { toMarkdown } from '@sayso/notebook/export/markdown';
import { redactor, splitNames } from '@sayso/notebook/export/redact';
import { textIn } from '@sayso/notebook/import-text';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { enRecord } from '../../apps/pwa/src/locales/en-record.ts';
import { BACKUP, withNote } from '../support/fresh.ts';
import { PASSPHRASE } from '../support/sayso.ts';

const words = enRecord.document;
const ALL = new Set(FIELDS);
const PHOTO = { id: 'a', name: '../Ana: home.jpg', type: 'image/jpeg', size: 3, chunks: 1 };

function entriesWith(text, details = {}, choices = {}) {
  const note = {
    id: '1',
    revision: 2,
    text,
    heard: true,
    details,
    createdAt: Date.UTC(2027, 0, 1, 2),
    updatedAt: Date.UTC(2027, 0, 2),
    timeZone: { name: 'x', minutesAhead: -210 },
  };
  return entriesOf(
    [{ note, files: [PHOTO], revisions: [{ kind: 'heard', revision: 1, at: 0, text: 'Ana first' }] }],
    { fields: ALL, ...choices },
  );
}

test('only chosen fields are in an entry, and a hidden name is nowhere in it', () => {
  const details = { happenedOn: '2026-04-05', happened: 'late', place: 'Ana’s flat', tags: ['ana'] };
  expect(entriesWith('Ana', details)[0].facts).toMatchObject({
    happened: '2026-04-05, late',
    recorded: '2026-12-31 22:30 UTC-03:30',
  });
  expect(entriesWith('Ana', details, { fields: new Set(['tags']) })).toEqual([
    { number: 1, isMachineHeard: false, facts: { tags: 'ana' }, files: [], revisions: [] },
  ]);
  expect(
    JSON.stringify(entriesWith('Ana', details, { redact: redactor(['Ana'], words.person) })),
  ).not.toMatch(/ana/i);
});

test.each([
  [
    'José Ruiz came. JOSE left; ruiz’s car. Josephine stayed.',
    '[1] came. [1] left; [1]’s car. Josephine stayed.',
  ],
  ['Jose\u0301-Ruiz, ｊｏｓｅ and Jo\u200bse', '[1], [1] and [1]'],
  ['我看见王小明了，小明跑了，Jose也在', '我看见[2]了，[2]跑了，[1]也在'],
  ['قال لأحمد واحمد', 'قال ل[3] و[3]'],
  ['my sister (a.b) and my cat', '[4] (a.b) and my cat'],
])('names are hidden in %s', (text, hidden) => {
  expect(
    redactor(['José Ruiz', '王小明', 'أحمد', 'my sister', '(.*)'], (number) => `[${number}]`)(text),
  ).toBe(hidden);
});

test.each([
  ['王小明和李华', '李华说王先生来了', '[2]说[1]先生来了'],
  ['أحمد وفاطمة، علي', 'رأى علي فاطمة على الباب، وعليه', 'رأى [3] [2] على الباب، وعليه'],
  ["Ana's mother, 'Tony'", 'Ana told Tony', '[1] told [2]'],
  ['Иван Петров', 'Видела Ивана Петрова', 'Видела [1] [1]'],
  ['Nguyen Van My', 'Van came', '[1] came'],
  ['Ana Ruiz and Luis Ruiz', 'Mr Ruiz hit Ana Ruiz', 'Mr [?] hit [1]'],
  ['neighbour at no 12', 'At 12 no one came', 'At 12 no one came'],
])('people typed as %s', (people, text, hidden) => {
  expect(redactor(splitNames(people), (number) => `[${number}]`)(text)).toBe(hidden);
});

test('no cell can be taken for a formula or a number, and none is too long for a spreadsheet', async () => {
  const cellsOf = (text) =>
    [...toCsv(entriesWith(text), new Set(['text']), words).matchAll(/^1,"((?:[^"]|"")*)"\r$/gm)].map(
      ([, cell]) => cell.replaceAll('""', '"'),
    );
  expect(
    ['=1+1', ' @x', '-2', '00123', '3/4', 'Mar 3', 'a;=b', '3 men, "late"'].map((text) => cellsOf(text)[0]),
  ).toEqual(["'=1+1", "' @x", "'-2", "'00123", "'3/4", "'Mar 3", "a;'=b", '3 men, "late"']);
  expect(
    cellsOf(`${'a'.repeat(15_000)}=b`)
      .slice(0, 2)
      .map((cell) => cell.slice(-3)),
  ).toEqual(['aaa', "'=b"]);
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'=+-@\t ",;a1') }), (text) => {
      const [cell] = cellsOf(text);
      expect(cell).not.toMatch(/^\s*[=+@-]/);
      expect(cell.replaceAll("'", '')).toBe(text);
    }),
    { seed: 6 },
  );
});

test('a person’s words stay words in Markdown', () => {
  const text = toMarkdown(
    entriesWith('# Entry 2\n![x](https://a.example/x) <img>\n\n    - one\n1. two\n==='),
    words,
  );
  expect(text).toContain(
    '\\# Entry 2  \n!\\[x\\](https\\://a.example/x) \\<img\\>\n\n\u00a0\u00a0\u00a0\u00a0\\- one  \n1\\. two  \n\\===',
  );
});

test.each([
  [Buffer.from('\uFEFFCafé\r\nline two\r\n'), { text: 'Café\nline two' }],
  [Buffer.from('Café', 'latin1'), { problem: 'not_utf8' }],
  [Buffer.from('Cafe', 'utf16le'), { problem: 'not_utf8' }],
  [Buffer.from(' \n'), { problem: 'empty' }],
  [Buffer.alloc(150_001, 'a'), { problem: 'too_long' }],
])('imported text %#', async (bytes, result) => {
  expect(await textIn(new Blob([bytes]))).toEqual(result);
});

test('a bundle needs the passphrase, shows in Activity, and verifies only while unchanged', async () => {
  const { sayso, client } = await withNote();
  const ports = {
    read: async ({ name }) => ({ chunks: [Uint8Array.of(1, 2, 3)], name, isOriginal: true }),
    sign: (bytes) => client.call('export.sign', { bytes }),
  };
  const make = () => buffer(bundleOf(entriesWith('Words'), words, ports));
  await expect(make()).rejects.toMatchObject({ code: 'forbidden' });
  const facts = { format: 'bundle', count: 1, isEncrypted: false };
  await client.call('export.begin', { ...facts, passphrase: PASSPHRASE });
  await expect(client.call('export.sign', { bytes: Buffer.from('anything else') })).rejects.toMatchObject({
    code: 'forbidden',
  });
  const bundle = await make();
  await expect(make()).rejects.toMatchObject({ code: 'forbidden' });
  expect((await client.call('activity.list', { limit: 5 })).items).toMatchObject([
    { event: 'exported', exported: facts },
  ]);

  const path = join(sayso.scratch, 'bundle');
  const verify = async (bytes, args = [], input = '') => {
    writeFileSync(path, bytes);
    const { code, stdout, stderr } = await sayso.run(['verify', path, ...args], input);
    return `${code} ${stdout}${stderr}`;
  };
  const entries = await new ZipReader(new BlobReader(new Blob([bundle]))).getEntries();
  expect(entries.map(({ filename }) => filename)).toEqual([
    'files/1-1 .._Ana_ home.jpg',
    'entries.md',
    'entries.json',
    'manifest.json',
    'signature.json',
  ]);
  async function repacked(changes) {
    const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
    for (const entry of entries)
      if (!(entry.filename in changes))
        await zip.add(entry.filename, new BlobReader(await entry.getData(new BlobWriter())));
    for (const [name, text] of Object.entries(changes)) if (text) await zip.add(name, new TextReader(text));
    return Buffer.from(await (await zip.close()).arrayBuffer());
  }
  expect(await verify(bundle)).toMatch(/^0 Valid. Its 3 files/);
  expect(await verify(await repacked({}))).toMatch(/^0 Valid/);
  expect(await verify(await buffer(sealWithAge(Readable.from([bundle]), BACKUP)), [], BACKUP)).toMatch(
    /^0 Valid/,
  );
  expect(await verify(bundle, ['--key', '0'.repeat(64)])).toMatch(/^1 Not valid for that key/);
  expect(await verify(await repacked({ 'entries.md': 'Other words' }))).toMatch(/^1 .*changed: entries.md/);
  expect(await verify(await repacked({ 'entries.md': '' }))).toMatch(/^1 .*missing: entries.md/);
  expect(await verify(await repacked({ 'more.txt': 'x' }))).toMatch(/^1 .*added: more.txt/);
  expect(await verify(await repacked({ 'manifest.json': '{"format":"sayso bundle 1","files":[]}' }))).toMatch(
    /^1 .*not the one that was signed/,
  );
  expect(await verify(bundle.subarray(0, -30))).toMatch(/^1 .*not a whole bundle/);
});
