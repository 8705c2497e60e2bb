import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  appendFile,
  copyFile,
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  rm,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { HOST_CALLS } from '@sayso/connectors/sandbox/contract';
import * as fc from 'fast-check';
import { build as bundle } from 'rolldown';
import { parse as parseToml } from 'smol-toml';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { WorkerSandbox } from '../../apps/host/src/adapters/sandbox-pool.ts';
import { buildConnector } from '../../scripts/build-examples.ts';

const scratch = await mkdtemp(join(tmpdir(), 'sayso-sdk-'));
const workerScript = join(scratch, 'sandbox-worker.mjs');
const sandbox = new WorkerSandbox(pathToFileURL(workerScript));
let newConnector: (dir: string) => Promise<void>;

/** Bundled into the place of the built command, since it finds the SDK from there. */
async function loadNewConnector() {
  const file = join(scratch, 'apps/host/dist/new.mjs');
  await bundle({ input: 'apps/host/src/cli/connector-new.ts', platform: 'node', output: { file } });
  await symlink(resolve('packages'), join(scratch, 'packages'), 'junction');
  return (await import(pathToFileURL(file).href)).newConnector;
}

async function buildScaffold() {
  const cwd = join(scratch, 'hello');
  await newConnector(cwd);
  await copyFile('test/connectors/assembly/probe.ts', join(cwd, 'assembly/probe.ts'));
  await appendFile(join(cwd, 'assembly/index.ts'), "export * from './probe';\n");
  const { scripts } = JSON.parse(await readFile(join(cwd, 'package.json'), 'utf8'));
  const flags = scripts.build.replace(/^asc /, '').split(' ');
  await promisify(execFile)(process.execPath, [resolve('node_modules/assemblyscript/bin/asc.js'), ...flags], {
    cwd,
  });
}

async function buildExamples() {
  for (const name of ['new-items', 'find-in-folder'])
    await buildConnector(join('examples', name), join(scratch, name));
}

beforeAll(async () => {
  vi.spyOn(console, 'log').mockReturnValue();
  await bundle({
    input: 'apps/host/src/adapters/sandbox-worker.ts',
    platform: 'node',
    output: { file: workerScript },
  });
  newConnector = await loadNewConnector();
  await Promise.all([buildScaffold(), buildExamples()]);
});

afterAll(async () => {
  await sandbox.close();
  await rm(scratch, { recursive: true, force: true });
});

async function moduleOf(connector: string) {
  const wasm = await readFile(join(scratch, connector, 'connector.wasm'));
  return { wasm, sha256: createHash('sha256').update(wasm).digest('hex') };
}

/** `host` maps each wired call to a function from its request to its answer. */
async function runText(connector: string, action: string, input: string, host = {}) {
  return sandbox.run({
    ...(await moduleOf(connector)),
    action,
    input,
    wired: new Set(HOST_CALLS.filter((name) => name in host)),
    onHostCall: async (name, request) => JSON.stringify(host[name](JSON.parse(request))),
    signal: new AbortController().signal,
  });
}

async function run(connector: string, action: string, input: unknown, host = {}) {
  return JSON.parse(await runText(connector, action, JSON.stringify(input), host));
}

function hostGiving(answers: object) {
  return Object.fromEntries(
    Object.entries(answers).map(([name, answer]) => [
      name,
      vi.fn(() => (Array.isArray(answer) ? answer.shift() : answer)),
    ]),
  );
}

async function shippedHost(example: string) {
  return hostGiving(JSON.parse(await readFile(join('examples', example, 'answers.json'), 'utf8')));
}

test.each(['hello', 'new-items', 'find-in-folder'])(
  '%s exports what it declares, and needs only Extism',
  async (name) => {
    const manifest = parseToml(await readFile(join(scratch, name, 'manifest.toml'), 'utf8'));
    const { wasm, sha256 } = await moduleOf(name);
    expect(manifest.name).toBe(name);
    expect(await sandbox.inspect(wasm, sha256)).toContain(manifest.actions[0].name);
    const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
    expect(imports.filter(({ module }) => !module.startsWith('extism:host/'))).toEqual([]);
  },
);

describe('the scaffold', () => {
  test('greets, or says why not', async () => {
    expect(await run('hello', 'greet', { name: '世界 🌍' })).toEqual({ greeting: 'Hello, 世界 🌍!' });
    await expect(runText('hello', 'greet', '')).rejects.toThrow('Give a name to greet.');
    await expect(run('hello', 'greet', { name: 7 })).rejects.toThrow(
      'Expected text for "name", but found a number.',
    );
  });

  test('leaves an occupied folder alone', async () => {
    const dir = join(scratch, 'occupied');
    await mkdir(dir);
    await writeFile(join(dir, 'mine'), '');
    await expect(newConnector(dir)).rejects.toMatchObject({ code: 'already_exists' });
    await expect(newConnector(join(dir, 'mine'))).rejects.toMatchObject({ code: 'disk_failed' });
    expect(await readdir(dir)).toEqual(['mine']);
  });

  test.each(['1st', 'a__b', 'a b', 'a'.repeat(32)])('refuses the name %s', async (name) => {
    await expect(newConnector(join(scratch, name))).rejects.toMatchObject({ code: 'bad_request' });
    expect(await readdir(scratch)).not.toContain(name);
  });
});

describe('the SDK', () => {
  const SEEDED = { seed: 2027, numRuns: 150 };
  const awkward = fc.constantFrom(...'"\\/\b\f\n\r\t\0\x1f\x7f é中🌍\u07ff\u0800\uffff', '\ud800', '\udfff');
  const anyText = fc.string({
    unit: fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 3 }), fc.string()),
  });
  const asAscii = (json: string) =>
    json
      .replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`)
      .replaceAll('/', '\\/');

  test('returns any JSON as it came, however it is spaced or escaped', () =>
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), anyText, async (value, text) => {
        const json = JSON.stringify({ [text]: [value, text] }, undefined, '\t');
        for (const spelling of [json, asAscii(json)])
          expect(JSON.parse(await runText('hello', 'rebuild', spelling))).toEqual(JSON.parse(json));
      }),
      SEEDED,
    ));

  test('reads text as the same code units as JavaScript', () =>
    fc.assert(
      fc.property(anyText, async (text) => {
        expect(await run('hello', 'codeUnits', text)).toEqual(
          text.split('').map((unit) => unit.charCodeAt(0)),
        );
      }),
      SEEDED,
    ));

  test('reads and writes numbers, and keeps the digits of one that it only passes on', async () => {
    expect(await runText('hello', 'halve', '[4, -0.5, 1E+3, 25e-2, 1e999]')).toBe('[2,-0.25,500,0.125,null]');
    expect(await run('hello', 'reformat', ' [ 9007199254740993 ] ')).toBe('[9007199254740993]');
  });

  test.each([
    '',
    '[1,]',
    '[1',
    '{"a" 1}',
    '{a:1}',
    '01',
    '1.',
    '-',
    'tru',
    '1 1',
    '"open',
    '"\\x"',
    '"\\u12g4"',
    '"\\u1',
    '"a raw\nline end"',
  ])('refuses %j', (text) =>
    expect(run('hello', 'reformat', text)).rejects.toThrow('Not valid JSON at byte'),
  );

  test('decodes and encodes 100 kB within the fuel', async () => {
    const text = 'A line, una línea, 一行.\n'.repeat(3500);
    expect(await run('hello', 'rebuild', text)).toBe(text);
  });

  test('words each host call as the host expects, and reads its answer', async () => {
    const host = hostGiving({
      http: [
        { status: 200, headers: { etag: 'v1' }, body: 'ü' },
        { status: 404, json: { found: false } },
      ],
      read_file: { text: 'نص' },
      write_file: { path: '/letters/out.txt' },
      open_page: {},
      run_command: { exitCode: 2, stdout: 'out', stderr: 'err' },
      state_set: {},
      state_get: { value: null },
    });
    expect(await run('hello', 'callHost', {}, host)).toEqual({
      page: [true, 'v1', 'ü'],
      reply: [false, 404, { found: false }],
      path: '/letters/out.txt',
      ran: [2, 'out', 'err'],
      state: null,
    });
    expect(Object.values(host).flatMap((call) => call.mock.calls.flat())).toEqual([
      {
        url: 'https://example.org/a',
        method: 'PUT',
        headers: { Accept: 'text/plain' },
        keyHeader: 'X-Key',
        body: 'é',
      },
      { url: 'https://example.org/b', method: 'POST', json: [1, 2], parse: 'json' },
      { path: 'in.txt' },
      { path: 'out.txt', text: 'نص', append: true },
      { url: 'https://example.org/c' },
      { argv: ['ls', '-l'], folder: '~/letters' },
      { key: 'gone', value: null },
      { key: 'gone' },
    ]);
  });
});

describe('new-items', () => {
  const url = 'https://example.org/feed.xml';

  function follower() {
    const state = new Map();
    return async (ids: (string | number)[], address = url) => {
      const items = ids.map((id) => ({
        id: `${url}#${id}`,
        title: `${id}`,
        summary: 'Un résumé. '.repeat(400),
      }));
      const report = await run(
        'new-items',
        'check',
        { url: address },
        {
          http: () => ({ status: 200, feed: { title: 'Notices', items } }),
          state_get: ({ key }) => ({ value: state.get(key) ?? null }),
          state_set: ({ key, value }) => (state.set(key, value), {}),
        },
      );
      return report.items.map(({ title }) => title);
    };
  }

  test('runs on its own answers', async () => {
    const report = await run('new-items', 'check', { url }, await shippedHost('new-items'));
    expect(report).toMatchObject({ count: 2, items: [{ title: 'Asesoría gratuita el sábado' }, {}] });
  });

  test('reports an item once for each feed', async () => {
    const check = follower();
    expect(await check(['b', 'a', 'a'])).toEqual(['b', 'a']);
    expect(await check(['c', 'b'])).toEqual(['c']);
    expect(await check(['c', 'b', 'a'])).toEqual([]);
    expect(await check(['a'], 'https://example.org/other.xml')).toEqual(['a']);
  });

  test('takes full feeds within the fuel, and forgets the oldest items', async () => {
    const check = follower();
    const fiftyFrom = (first: number) => Array.from({ length: 50 }, (_, index) => first + index);
    for (const first of [0, 50, 100]) expect(await check(fiftyFrom(first))).toHaveLength(50);
    expect(await check([0, 50, 100])).toEqual(['0']);
  });

  test('fails when the feed does', () =>
    expect(run('new-items', 'check', { url }, hostGiving({ http: { status: 503 } }))).rejects.toThrow(
      'status 503',
    ));
});

describe('find-in-folder', () => {
  const folderOf = (files: Record<string, string>) => ({
    list_folder: () => ({ entries: Object.keys(files).map((name) => ({ name, isFolder: false })) }),
    read_file: ({ path }) => ({ text: files[path] }),
  });

  test('runs on its own answers', async () => {
    expect(
      await run('find-in-folder', 'find', { query: 'landlord' }, await shippedHost('find-in-folder')),
    ).toEqual({
      matches: [
        { file: 'april.txt', excerpt: 'The landlord changed the locks.' },
        { file: 'march.md', excerpt: 'Landlord came at 23:00, without notice.' },
      ],
      tooLarge: [],
      next: null,
    });
  });

  test('ignores case beyond ASCII, and cuts no character in half', async () => {
    const files = { 'a.TXT': `${'🌍'.repeat(50)} СУД ${'🌍'.repeat(50)}` };
    const { matches } = await run('find-in-folder', 'find', { query: 'суд' }, folderOf(files));
    expect(matches).toEqual([{ file: 'a.TXT', excerpt: `${'🌍'.repeat(40)} СУД ${'🌍'.repeat(40)}` }]);
  });

  test.each([
    [6, 'Nothing else here, ни слова.\n'.repeat(750)],
    [250, 'Short.\n'],
  ])('searches %i files over several runs, and names the one that is too large', async (count, filler) => {
    const names = Array.from({ length: count }, (_, index) => `${1000 + index}.txt`);
    const files = Object.fromEntries(names.map((name) => [name, `${filler}evicted`]));
    const host = folderOf({ ...files, '1002-big.txt': 'evicted '.repeat(100_000) });
    const reports = [];
    for (let from = ''; from !== null; from = reports.at(-1).next)
      reports.push(await run('find-in-folder', 'find', { query: 'evicted', from }, host));
    expect(reports.flatMap(({ matches }) => matches.map(({ file }) => file))).toEqual(names);
    expect(reports.flatMap(({ tooLarge }) => tooLarge)).toEqual(['1002-big.txt']);
  });
});
