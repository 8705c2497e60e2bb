import * as fs from 'node:fs';
import { join } from 'node:path';
import { arm } from '@sayso/connectors/bots/triggers';
import { commandProblemIn, fillInput } from '@sayso/connectors/bots/values';
import * as fc from 'fast-check';
import { stringify } from 'smol-toml';
import { beforeEach, expect, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { draftOf } from '../support/client.ts';
import { manifestWith, signed } from '../support/connectors.ts';
import { FakeClock } from '../support/memory-gate.ts';
import { sharedOwner } from '../support/owner.ts';

const owner = sharedOwner();
const { server, sayso } = owner;
const FEED =
  '<rss version="2.0"><channel><title>T</title><item><title>Clinic &amp; {{trigger.time}}</title></item></channel></rss>';

const save = (bot) =>
  owner.answering(owner.call('bots.save', { toml: typeof bot === 'string' ? bot : stringify(bot) }));
const statusOf = async (name) => (await owner.call('bots.list')).find(({ bot }) => bot.name === name);

/** Does `start`, and waits for the run that it causes. */
async function runOf(name, start = () => owner.call('bots.run', { name }), isApproved = true) {
  const before = (await statusOf(name)).runs[0]?.id;
  await start();
  async function ended() {
    for (;;) {
      const [run] = (await statusOf(name)).runs;
      if (run && run.id !== before && run.state !== 'running') return run;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
  return owner.answering(ended(), isApproved);
}

beforeEach(() => {
  server.seen.length = 0;
  server.answer = (_seen, response) => response.end(FEED);
});

test('an approved bot fetches unasked, passes values on as text, and outlasts a lock but not an update or a pause', async () => {
  await owner.builtIn('http', 'news', owner.host);
  await owner.builtIn('notes', 'notes', 'shared');
  const title = '{{feed.feed.items.0.title}}';
  const steps = [
    { name: 'feed', connector: 'news', action: 'get', input: { path: '/feed', parse: 'feed' } },
    { connector: 'news', action: 'get', input: { path: `/search?q=${title}` } },
    { connector: 'notes', action: 'add', input: { text: title } },
  ];
  expect(
    (await save(`\uFEFF${stringify({ name: 'daily', steps }).replaceAll('\n', '\r\n')}`)).cards,
  ).toMatchObject([{ bot: { steps } }]);
  await owner.person.client.lock();
  owner.person = await Approver.unlock(sayso, owner.person.key);
  await statusOf('daily');
  expect(await runOf('daily')).toMatchObject({ result: { state: 'done', stepsDone: 3 }, cards: [] });
  expect(server.seen.map(({ url }) => url)).toEqual([
    '/feed',
    '/search?q=Clinic%20%26%20%7B%7Btrigger.time%7D%7D',
  ]);
  expect(await owner.person.client.texts()).toEqual(['Clinic & {{trigger.time}}']);
  expect((await owner.call('gate.waiting')).leases).toEqual([]);

  await owner.builtIn('http', 'news', `127.0.0.1:${server.port}`);
  await expect(owner.call('bots.run', { name: 'daily' })).rejects.toMatchObject({ code: 'revoked' });
  await save({ name: 'daily', steps });
  await owner.call('bots.pause', { name: 'daily' });
  expect((await statusOf('daily')).isApproved).toBe(false);
});

test('once a run or saved state holds private data, even a GET to loopback shows its bytes; read_only is only a claim', async () => {
  const file = join(sayso.scratch, 'secret.txt');
  fs.writeFileSync(file, 'Private');
  await owner.install(
    '',
    [],
    {},
    signed(
      manifestWith([
        { type: 'FilesystemRead', path: file },
        { type: 'NetworkOutbound', host: owner.host },
      ]),
    ),
  );
  const input = { path: file, url: `${server.origin}/x`, key: 'k', value: 'v' };
  async function asked(action, rest = {}) {
    await save({ name: 'probe', steps: [{ connector: 'relay', action, input: { ...input, ...rest } }] });
    return (await runOf('probe', undefined, false)).cards.map(
      ({ effect }) => `${effect.method} ${effect.mayHoldPrivateData}`,
    );
  }
  expect([
    await asked('http'),
    await asked('http', { method: 'POST' }),
    await asked('read_and_post'),
  ]).toEqual([[], ['POST false'], ['GET true']]);
  expect([await asked('read_and_keep'), await asked('http')]).toEqual([[], ['GET true']]);
  expect(server.seen).toHaveLength(1);
});

test('a tagged note and a changed file each start their bot, as private data', async () => {
  await owner.builtIn('http', 'site', owner.host);
  const steps = (value) => [{ connector: 'site', action: 'get', input: { path: `/?${value}` } }];
  await save({ name: 'tagged', trigger: { type: 'note', tag: '#Urgent' }, steps: steps('{{trigger.text}}') });
  await owner.call('notes.save', draftOf('Not this one'));
  const tagged = await runOf('tagged', () =>
    owner.call('notes.save', draftOf('Help me', { details: { tags: ['urgent'] } })),
  );
  expect(tagged.cards).toMatchObject([
    { startedBy: { kind: 'bot', name: 'tagged' }, effect: { url: `${server.origin}/?Help%20me` } },
  ]);
  expect((await statusOf('tagged')).runs).toHaveLength(1);

  const folder = join(sayso.scratch, 'watched');
  fs.mkdirSync(folder);
  await save({ name: 'watcher', trigger: { type: 'file', path: folder }, steps: steps('{{trigger.path}}') });
  expect(
    (await runOf('watcher', () => fs.writeFileSync(join(folder, 'new.txt'), 'x'))).cards[0].effect.url,
  ).toContain('new.txt');
  expect(
    (await save({ name: 'spy', trigger: { type: 'file', path: sayso.folder }, steps: steps('') })).result,
  ).toBe('not_permitted');
});

test.each([
  ['[trigger]\ntype = "cron"\nschedule = "daily"', /line 4: .*five cron fields/],
  ['[[steps]]\nconnector = "absent"\naction = "get"', /line 3: no connector/],
  [
    '[[steps]]\nconnector = "site"\naction = "get"\ninput = { path = "{{later.x}}" }',
    /line 5: .*no earlier step/,
  ],
])('a mistake in a bot names its line: %j', async (toml, message) => {
  expect(await save(`name = "bad"\n${toml}\n[[steps]]\nconnector = "site"\naction = "get"`)).toMatchObject({
    cards: [],
    message: expect.stringMatching(message),
  });
});

test('a schedule fires once each time, within its jitter, and once after a long sleep', async () => {
  const clock = new FakeClock();
  const start = clock.wall;
  const fired = [];
  const stop = new AbortController();
  await arm(
    { type: 'cron', schedule: '*/15 * * * *', jitter_minutes: 5 },
    { clock },
    { signal: stop.signal, fire: () => fired.push((clock.wall - start) / 60_000) },
  );
  for (let seconds = 0; seconds < 51 * 60; seconds += 5) clock.advance(5000);
  expect(fired.map((minute) => [Math.floor(minute / 15), minute % 15 <= 5.1])).toEqual([
    [1, true],
    [2, true],
    [3, true],
  ]);
  clock.wall += 86_400_000;
  clock.advance(30_000);
  clock.advance(30_000);
  stop.abort();
  expect([fired.length, clock.timers.size]).toEqual([4, 0]);
});

test('any value stays one piece of text in a command, an address and JSON', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'{}"\\&#/?=$;`\n -aé') }), (text) => {
      const input = {
        argv: ['echo', '--', '{{a}}'],
        url: 'https://example.org/?q={{a}}&z=1',
        json: { text: 'x{{a}}' },
      };
      const { argv, url, json } = fillInput(input, undefined, { a: text });
      expect([argv, [...new URL(url).searchParams], json]).toEqual([
        ['echo', '--', text],
        [
          ['q', text],
          ['z', '1'],
        ],
        { text: `x${text}` },
      ]);
    }),
    { seed: 7 },
  );
  expect(() => fillInput({ argv: ['rm', '{{a}}'] }, undefined, { a: '-rf' })).toThrow('option');
  const commands = [
    ['{{a}}'],
    ['sh', '-c', '{{a}}'],
    ['sh', '-c', 'echo {{a}}'],
    ['env', 'python3', '-Ic', '{{a}}'],
    ['ssh', 'h', 'echo', '{{a}}'],
    ['sh', '-c', 'echo "$1"', 'sh', '{{a}}'],
    ['wc', '{{a}}'],
  ];
  expect(commands.map((argv) => commandProblemIn({ argv }) !== undefined)).toEqual([
    true,
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test('a value cannot steer an address unseen, and a reinstall ends the approval', async () => {
  await owner.builtIn('http', 'api', `${server.origin}/v1/`);
  const steps = [
    { connector: 'api', action: 'get', input: { parse: 'json' } },
    { connector: 'api', action: 'get', input: { path: '{{previous.json.id}}' } },
  ];
  await save({ name: 'steered', steps });
  const given = (id) => (
    (server.answer = (_seen, response) => response.end(JSON.stringify({ id }))),
    runOf('steered', undefined, false)
  );
  expect((await given('../admin?all=1')).cards).toEqual([]);
  expect((await given(`${server.origin}/admin`)).cards).toMatchObject([
    { effect: { url: `${server.origin}/admin` } },
  ]);
  expect(server.seen.map(({ url }) => url)).toEqual(['/v1/', '/v1/..%2Fadmin%3Fall%3D1', '/v1/']);
  await owner.builtIn('http', 'api', `${server.origin}/v1/`);
  expect((await statusOf('steered')).isApproved).toBe(false);
});

test('a note that is deleted while its run waits is never sent, and a redirected message is not called sent', async () => {
  await owner.builtIn('webhook', 'hook', server.origin);
  await save({
    name: 'relay-notes',
    trigger: { type: 'note', tag: 'out' },
    steps: [{ connector: 'hook', action: 'send', input: { text: '{{trigger.text}}' } }],
  });
  const tagged = (text) => owner.call('notes.save', draftOf(text, { details: { tags: ['out'] } }));
  await tagged('First');
  await owner.call('notes.delete', { id: (await tagged('Regretted')).id });
  await tagged('Third');
  server.answer = (_seen, response) => response.writeHead(302, { location: '/login' }).end();
  for (const text of ['First', 'Third'])
    expect((await owner.person.approveNext()).action.effect.body).toContain(text);
  await expect
    .poll(async () => (await statusOf('relay-notes')).runs.map(({ state }) => state))
    .toEqual(['failed', 'failed']);
  expect(server.seen.map(({ method }) => method)).toEqual(['POST', 'POST']);
});

test.each([
  [{ txt: 'a' }, 'takes no "txt"'],
  [{}, 'needs "text"'],
  [{ text: '{{trigger.items[0]}}' }, 'dots alone'],
  [{ text: '{{trigger.text}}' }, 'gives only {{trigger.time}}'],
])('the input %j is refused when the bot is saved', async (input, cause) => {
  expect(
    (await save({ name: 'slip', steps: [{ connector: 'hook', action: 'send', input }] })).message,
  ).toContain(cause);
});

test('text in another character set is read as declared, or refused', async () => {
  server.answer = (_seen, response) =>
    response
      .writeHead(200, { 'content-type': 'text/plain; charset=ISO-8859-1' })
      .end(Buffer.from('Clínica', 'latin1'));
  expect((await owner.run('api', 'get')).result.body).toBe('Clínica');
  server.answer = (_seen, response) =>
    response.writeHead(200, { 'content-type': 'text/plain; charset=odd' }).end('a');
  expect((await owner.run('api', 'get')).message).toContain('The server got the request');
  fs.mkdirSync(join(sayso.scratch, 'old'));
  fs.writeFileSync(join(sayso.scratch, 'old/a.txt'), Buffer.from('café', 'latin1'));
  await owner.builtIn('files', 'old', join(sayso.scratch, 'old'));
  expect((await owner.run('old', 'read', { path: 'a.txt' })).message).toContain('Save it as UTF-8');
});
