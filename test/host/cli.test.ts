import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { argon2id } from 'hash-wasm';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { Client, draftOf, post } from '../support/client.ts';
import { changedBlocks, flipBit } from '../support/files.ts';
import { freePort, PASSPHRASE, Sayso } from '../support/sayso.ts';
import { readKeys, readRecords, saltOf } from '../support/second-reader.ts';

const isPosix = process.platform !== 'win32';
let sayso;
beforeEach(() => {
  sayso = new Sayso();
});
afterEach(() => sayso.remove());

const path = (name) => join(sayso.folder, name);
const check = (input = PASSPHRASE) => sayso.run(['vault', 'check'], input);
const failure = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });
/** The system refuses to write past this many 512-byte blocks, as a full disk would. */
const sizeLimit = (blocks) => ({
  through: ['sh', '-c', `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`, 'sh'],
});

async function saveNote(text) {
  await (await Client.unlock(await sayso.start())).call('notes.save', draftOf(text));
  await sayso.stop();
}

describe('init', () => {
  test('makes two private files that do not compress, and never replaces them', async () => {
    await sayso.init();
    expect(readdirSync(sayso.folder).map((name) => [name, statSync(path(name)).size])).toEqual([
      ['store', 33_554_432],
      ['vault', 131_152],
    ]);
    if (isPosix)
      expect(['.', 'store', 'vault'].map((name) => statSync(path(name)).mode & 0o777)).toEqual([
        0o700, 0o600, 0o600,
      ]);
    const vault = readFileSync(path('vault'));
    expect(gzipSync(vault).length).toBeGreaterThan(vault.length);
    expect(await sayso.run(['init'], 'another passphrase')).toMatchObject(failure(/already a vault/));
    expect(readFileSync(path('vault')).equals(vault)).toBe(true);
  });

  test('of two at once, exactly one wins', async () => {
    const passphrases = ['the first passphrase', 'the second passphrase'];
    const codes = (await Promise.all(passphrases.map((text) => sayso.run(['init'], text)))).map(
      ({ code }) => code,
    );
    expect(codes.toSorted()).toEqual([0, 1]);
    expect((await check(passphrases[codes.indexOf(0)])).code).toBe(0);
  });

  test.each([
    ['', /give one line/],
    ['short\n', /at least 8/],
    [Buffer.from('caf\xe9 passphrase', 'latin1'), /not UTF-8/],
    ['x'.repeat(1e6), /give one line/],
  ])('refuses bad input %#', async (input, message) => {
    expect(await sayso.run(['init'], input)).toMatchObject(failure(message));
  });

  test.runIf(isPosix)('on a full disk says so and leaves nothing behind', async () => {
    expect(await sayso.run(['init'], PASSPHRASE, sizeLimit(2000))).toMatchObject(failure(/disk is full/));
    expect(readdirSync(sayso.folder)).toEqual([]);
  });

  test('carries on after an interrupted one', async () => {
    mkdirSync(sayso.folder);
    for (const name of ['vault.new', 'store']) writeFileSync(path(name), 'half made');
    await sayso.init();
    expect([(await check()).code, readdirSync(sayso.folder)]).toEqual([0, ['store', 'vault']]);
  });
});

describe('vault check', () => {
  beforeEach(() => sayso.init());

  test('takes the passphrase with any line ending or a byte-order mark, and tells a wrong one', async () => {
    expect(await check(`\uFEFF${PASSPHRASE}\r\n`)).toMatchObject({
      code: 0,
      stdout: 'The vault is whole: 0 notes.\n',
    });
    expect(await check('not this one')).toMatchObject(failure(/passphrase does not open/));
  });

  test('reports damage without writing, and repair carries on with what is whole', async () => {
    const empty = readFileSync(path('store'));
    await saveNote('only note');
    const [, leaf, , mirror] = changedBlocks(empty, readFileSync(path('store')));
    flipBit(path('store'), leaf);
    expect(await check()).toMatchObject(failure(/nothing is lost \(1 note\)/));
    flipBit(path('store'), mirror);
    const damaged = readFileSync(path('store'));
    expect(await check()).toMatchObject(failure(/store is damaged: 1 block/));
    expect(readFileSync(path('store')).equals(damaged)).toBe(true);
    expect((await sayso.run(['vault', 'repair'], PASSPHRASE)).code).toBe(0);
    expect(await check()).toMatchObject({ code: 0, stdout: expect.stringContaining('Set aside') });
  });

  test('a vault file wiped to zeros is damage too', async () => {
    writeFileSync(path('vault'), Buffer.alloc(131_152));
    expect(await check()).toMatchObject(failure(/vault file is damaged/));
  });

  test('a short vault file is damage, not a wrong passphrase', async () => {
    truncateSync(path('vault'), 1000);
    expect(await check()).toMatchObject(failure(/vault file is damaged/));
  });

  test.each(['vault', 'store'])(
    'a missing %s is reported, and nothing is made in its place',
    async (name) => {
      renameSync(path(name), join(sayso.scratch, name));
      expect(await check()).toMatchObject(failure(new RegExp(`no ${name} file`)));
      expect((await sayso.run(['init'], PASSPHRASE)).code).toBe(1);
      renameSync(join(sayso.scratch, name), path(name));
      expect((await check()).code).toBe(0);
    },
  );
});

test('a reader written from the format document reads a real vault', async () => {
  await sayso.init();
  await saveNote('read by a stranger');
  const vault = readFileSync(path('vault'));
  const cost = { memorySize: 65_536, iterations: 3, parallelism: 4, hashLength: 32 };
  const keys = readKeys(
    vault,
    await argon2id({ password: PASSPHRASE, salt: saltOf(vault), ...cost, outputType: 'binary' }),
  );
  const [key, value] = [...readRecords(readFileSync(path('store')), keys)].at(-1);
  expect([keys.version, key, JSON.parse(value).text]).toEqual([
    1,
    expect.stringMatching(/^note\/[0-9a-f]{24}$/),
    'read by a stranger',
  ]);
});

describe('start', () => {
  const tokenOf = (link) => new URL(link).hash.slice(1);
  const create = (link) => post(sayso, '/vault/create', { passphrase: PASSPHRASE, link });

  test('only the newest printed link creates the vault, once', async () => {
    await sayso.start();
    expect((await create('0'.repeat(64))).status).toBe(403);
    const again = await sayso.run(['start', '--no-open']);
    expect(again.code).toBe(0);
    expect((await create(tokenOf(sayso.link))).status).toBe(403);
    expect((await create(tokenOf(again.stdout))).status).toBe(200);
    expect((await create(tokenOf(again.stdout))).status).toBe(403);
    expect((await sayso.run(['start', '--no-open'])).stdout).toBe(`${sayso.origin}\n`);
  });

  test('a second host on the folder is refused, also from another runtime folder', async () => {
    await (await sayso.init()).start();
    const args = ['start', '--no-open', '--port', String(await freePort())];
    expect(await sayso.run(args)).toMatchObject(failure(/second host is refused/));
    const env = { XDG_RUNTIME_DIR: join(sayso.scratch, 'elsewhere') };
    expect(await sayso.run(args, '', { env })).toMatchObject(failure(/second host is refused/));
  });

  test.runIf(isPosix)('growth on a full disk is refused, and saving carries on', async () => {
    await (await sayso.init()).start(sizeLimit(80_000));
    const client = await Client.unlock(sayso);
    await expect(client.call('vault.allowGrowth', {})).rejects.toMatchObject({ code: 'disk_full' });
    expect(statSync(path('store')).size).toBe(33_554_432);
    expect(await client.call('notes.save', draftOf('still works'))).toMatchObject({ text: 'still works' });
  });

  test('takes its port from config.toml as Windows saves it', async () => {
    const port = await freePort();
    mkdirSync(sayso.folder);
    writeFileSync(path('config.toml'), `\uFEFF# café\r\nport = ${port}\r\n`);
    const [link] = await sayso.spawn(['start', '--no-open']).stdout.take(1).toArray();
    expect(new URL(String(link)).port).toBe(String(port));
  });
});

test.each([[['nonsense']], [['start', '--port', 'x']], [['init', 'a passphrase']], [['transcribe']], [[]]])(
  '%j is wrong usage',
  async (args) => {
    expect((await sayso.run(args)).code).toBe(2);
  },
);
