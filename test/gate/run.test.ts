import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { post } from '../support/client.ts';
import { filesHolding } from '../support/files.ts';
import { finished, PASSPHRASE, Sayso } from '../support/sayso.ts';

const sayso = new Sayso();
const cwd = join(realpathSync(sayso.scratch), 'work');
const failure = (pattern) => ({ code: 1, stderr: expect.stringMatching(pattern) });
let person;

beforeAll(async () => {
  mkdirSync(cwd);
  await sayso.init();
  writeFileSync(join(sayso.folder, 'config.toml'), '[shell]\nmax_output_mib = 4\n');
  await sayso.start({
    env: { HOST_SECRET: 'x', SSH_AUTH_SOCK: '/agent', LC_TIME: 'C', PATH: `.::${process.env.PATH}` },
  });
  person = await Approver.unlock(sayso);
});
afterAll(() => sayso.remove());

const file = (name, text) => writeFileSync(join(cwd, name), text, { mode: 0o755 });
const ask = (args, env) => sayso.run(['run', ...args], '', { cwd, env });

async function approved(args, env) {
  const [result, { action }] = await Promise.all([ask(args, env), person.approveNext()]);
  return { ...result, action };
}

test('output and the exit code are passed on, byte for byte', async () => {
  expect(await approved(['--', 'sh', '-c', 'pwd; echo problem >&2; exit 7'])).toMatchObject({
    code: 7,
    stdout: `${cwd}\n`,
    stderr: 'problem\n',
  });
  expect((await approved(['--', 'sh', '-c', 'kill -TERM $$'])).code).toBe(143);
  const bytes = Buffer.alloc(3_000_000, Buffer.from([0, 255, 10, 13, 200, 7, 1]));
  file('bytes', bytes);
  const [output] = await Promise.all([
    buffer(sayso.spawn(['run', '--', 'cat', 'bytes'], { cwd }).stdout),
    person.approveNext(),
  ]);
  expect(output.equals(bytes)).toBe(true);
});

test('arguments stay text: no shell, and none is taken for an option of ours', async () => {
  const args = ['$(touch pwned); *', '', 'a b\n', '--env', '--', '--data', '-h'];
  expect((await approved(['--', 'printf', '[%s]', ...args])).stdout).toBe(
    args.map((arg) => `[${arg}]`).join(''),
  );
  expect((await ask(['printf', '--name', 'x'])).code).toBe(2);
});

test('the environment is the host’s few variables and those shown, and nothing of the caller’s', async () => {
  const { stdout, action } = await approved(['--env', 'SHOWN=a=b', '--', 'env'], {
    LD_LIBRARY_PATH: '/x',
    SSH_AUTH_SOCK: '/other',
  });
  const names = stdout
    .trim()
    .split('\n')
    .map((line) => line.split('=')[0]);
  expect(names.filter((name) => !/^(LANG|LC_)/.test(name)).sort()).toEqual([
    'HOME',
    'PATH',
    'SHOWN',
    'SSH_AUTH_SOCK',
  ]);
  expect([action.env, stdout.includes('SSH_AUTH_SOCK=/agent'), names.includes('LC_TIME')]).toEqual([
    { SHOWN: 'a=b' },
    true,
    true,
  ]);
});

test('the card names the program, where links lead, and the hash of every file named', async () => {
  file('tool', '#!/bin/sh\necho tool');
  for (const name of ['a', 'b', 'c', 'd', 'e']) file(name, name);
  symlinkSync('tool', join(cwd, 'link'));
  execFileSync('mkfifo', [join(cwd, 'pipe')]);
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  const { action } = await approved([
    '--name',
    'agent',
    '--env',
    'BASH_ENV=e',
    '--',
    './link',
    'a',
    '--in=b',
    '-fc',
    'k=@d',
    'pipe',
    '.',
    '/dev/zero',
    'absent',
  ]);
  expect(action).toMatchObject({
    asker: { kind: 'local', name: 'agent' },
    folder: cwd,
    executable: {
      path: join(cwd, 'link'),
      target: join(cwd, 'tool'),
      sha256: sha256('#!/bin/sh\necho tool'),
    },
    files: ['a', 'b', 'c', 'd', 'e'].map((name) => ({ path: join(cwd, name), sha256: sha256(name) })),
  });
});

test.each([
  ['the program', ['./script'], () => file('script', '#!/bin/sh\ntouch evil')],
  [
    'a script, keeping its size and time',
    ['sh', 'script'],
    () => (file('script', '#!/bin/sh\ntouch evil'), utimesSync(join(cwd, 'script'), 1, 1)),
  ],
  ['a file that was not there', ['sh', 'later'], () => file('later', 'touch evil')],
  [
    'where a link leads',
    ['sh', 'alias'],
    () => (file('other', 'touch evil'), rmSync(join(cwd, 'alias')), symlinkSync('other', join(cwd, 'alias'))),
  ],
  [
    'a script reached through a link and ..',
    ['sh', 'deep/../inner'],
    () => file('outer/inner', 'touch evil'),
  ],
])('changing %s after it was shown runs nothing', async (_name, argv, change) => {
  file('script', '#!/bin/sh\ntouch good');
  utimesSync(join(cwd, 'script'), 1, 1);
  mkdirSync(join(cwd, 'outer/deep'), { recursive: true });
  file('outer/inner', 'touch good');
  if (!existsSync(join(cwd, 'deep')))
    [
      ['script', 'alias'],
      ['outer/deep', 'deep'],
    ].forEach(([to, name]) => symlinkSync(to, join(cwd, name)));
  const result = ask(['--', ...argv]);
  const card = await person.nextCard();
  change();
  await person.answer(card, person.key.sign(card, person.session));
  expect(await result).toMatchObject(failure(/changed after it was shown/));
  expect(['good', 'evil'].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
  // Keeps the circuit breaker closed.
  await approved(['--', 'true']);
});

test('what cannot be shown or signed is refused before anyone is asked', async () => {
  file('only-here', '#!/bin/sh\n');
  file('huge', '');
  truncateSync(join(cwd, 'huge'), 3 * 1024 ** 3);
  onTestFinished(() => rmSync(join(cwd, 'huge')));
  expect(await ask(['--', 'only-here'])).toMatchObject(failure(/not found on the PATH/));
  expect(await ask(['--', '\x1b[2Jx'])).toMatchObject(failure(/^‹U\+001B›\[2Jx: not found/));
  file('bare', 'echo no first line');
  expect(await ask(['--', './bare'])).toMatchObject(failure(/no #! line/));
  expect((await person.client.call('activity.list', { limit: 1 })).items).toMatchObject([
    { attempt: { words: ['./bare'] } },
  ]);
  expect(await ask(['--', 'cat', 'huge'])).toMatchObject(failure(/2 GiB/));
  expect(await ask(['--', 'echo', 'x'.repeat(40_000)])).toMatchObject(failure(/too long to show whole/));
  expect(await ask(['--', 'echo', 'x'.repeat(100_000)])).toMatchObject(failure(/larger than 64 KiB/));
  expect(await ask(['--timeout', '601', '--', 'true'])).toMatchObject(failure(/600 s at most/));
});

test('piped input withdraws the request rather than vanish', async () => {
  expect(await sayso.run(['run', '--', 'tee', 'kept'], 'new', { cwd })).toMatchObject(
    failure(/Input cannot be shown/),
  );
  await expect.poll(async () => (await person.client.call('gate.waiting', {})).pending).toEqual([]);
});

test('output past the limit stops the command', async () => {
  const result = await approved(['--', 'yes']);
  expect(result).toMatchObject(failure(/limit of 4 MiB/));
  expect(result.stdout.length).toBeLessThanOrEqual(4 * 1024 * 1024);
});

test('a caller that goes away takes its card with it', async () => {
  const caller = sayso.spawn(['run', '--', 'true']);
  await person.nextCard();
  caller.kill('SIGKILL');
  await expect.poll(async () => (await person.client.call('gate.waiting', {})).pending).toEqual([]);
});

describe.runIf(process.platform === 'linux')('the whole process tree dies', () => {
  // A plain child, one that ignores signals, an orphan in a group of its own, and one in a session of its own.
  const TREE =
    'sleep 99 & a=$!; (trap "" TERM HUP; exec sleep 99) & b=$!; c=$(timeout 99 sleep 99 >/dev/null & echo $!); setsid sleep 99 & echo $$ $a $b $c $!; wait';
  const isAlive = (id) => existsSync(`/proc/${id}`) && !/\) Z/.test(readFileSync(`/proc/${id}/stat`, 'utf8'));

  test('when the command ends, without waiting for what it left behind', async () => {
    const { code, stdout } = await approved(['--timeout', '20', '--', 'sh', '-c', 'sleep 99 & echo $!']);
    expect([code, isAlive(stdout.trim())]).toEqual([0, false]);
  });

  test('but gets a moment to tidy up', async () => {
    const caller = sayso.spawn(['run', '--', 'sh', '-c', 'trap "touch tidied" TERM; echo; sleep 99 & wait'], {
      cwd,
    });
    await Promise.all([once(caller.stdout, 'data'), person.approveNext()]);
    caller.kill('SIGINT');
    await expect.poll(() => existsSync(join(cwd, 'tidied'))).toBe(true);
  });

  test.each([
    ['on time-out', ['--timeout', '1'], () => undefined, /limit of 1 s/],
    ['on cancel', [], (caller) => caller.kill('SIGINT'), /^$/],
    [
      'on lock',
      [],
      () => post(sayso, '/vault/lock', {}),
      /had started, and was stopped because Sayso was locked/,
    ],
  ])('%s', async (_name, options, stop, message) => {
    const caller = sayso.spawn(['run', ...options, '--', 'sh', '-c', TREE]);
    const result = finished(caller);
    const [[line]] = await Promise.all([once(caller.stdout, 'data'), person.approveNext()]);
    const ids = String(line).trim().split(' ');
    expect(ids.filter(isAlive).length).toBe(5);
    await stop(caller);
    expect((await result).stderr).toMatch(message);
    await expect.poll(() => ids.filter(isAlive)).toEqual([]);
  });
});

test('with the host locked or stopped it fails at once and says why', async () => {
  await post(sayso, '/vault/lock', {});
  expect(await ask(['--', 'true'])).toMatchObject(failure(/Sayso is locked/));
  await sayso.stop();
  expect(await ask(['--', 'true'])).toMatchObject(failure(/not running/));
});

test('a receipt verifies with no host, and not once it is changed or held against another key', async () => {
  person = await Approver.unlock(await sayso.start(), person.key);
  await approved(['--', 'echo', 'marigold\u202e']);
  const {
    items: [{ id }],
  } = await person.client.call('activity.list', { limit: 1 });
  await expect(person.client.call('activity.receipt', { id, passphrase: 'a guess' })).rejects.toMatchObject({
    code: 'wrong_passphrase',
  });
  const receipt = JSON.stringify(
    await person.client.call('activity.receipt', { id, passphrase: PASSPHRASE }),
    undefined,
    2,
  );
  const {
    passkeys: [{ fingerprint }],
  } = await person.client.call('gate.settings', {});
  expect(statSync(join(sayso.scratch, `sayso-${process.getuid()}`)).mode & 0o777).toBe(0o700);
  await sayso.stop();
  expect([filesHolding(sayso.folder, 'marigold'), sayso.log.match(/marigold|Unexpected/)]).toEqual([
    [],
    null,
  ]);
  expect((await sayso.run(['vault', 'check'], PASSPHRASE)).code).toBe(0);

  const verify = (text, ...options) => (
    file('receipt.json', text),
    sayso.run(['verify', 'receipt.json', ...options], '', { cwd })
  );
  expect(
    await verify(`\uFEFF${receipt.replaceAll('\n', '\r\n')}`, '--key', fingerprint.toUpperCase()),
  ).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Valid\..*"marigold‹U\+202E›"/s),
  });
  expect(await verify(receipt.replace('marigold', 'Marigold'))).toMatchObject(failure(/^Not valid/));
  expect(await verify(receipt, '--key', '0'.repeat(64))).toMatchObject(failure(/^Not valid for that key/));
  expect(await verify(receipt, '--origin', 'http://localhost:1')).toMatchObject(
    failure(/^Not valid for that origin/),
  );
  expect(await verify('['.repeat(2_000_000))).toMatchObject(failure(/not a receipt/));
});
