import * as fs from 'node:fs';
import { join } from 'node:path';
import { Secret } from '@sayso/crypto';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { connectorRequest } from '../../apps/host/src/adapters/outbound.ts';
import { draftOf } from '../support/client.ts';
import { manifestWith, signed, writePackage } from '../support/connectors.ts';
import { LocalServer } from '../support/local-server.ts';
import { memoryGate } from '../support/memory-gate.ts';
import { sharedOwner } from '../support/owner.ts';

const owner = sharedOwner();
const { server, sayso } = owner;
const net = (host = owner.host) => ({ type: 'NetworkOutbound', host });
const KEY = 'test-key-0123456789/abc';

beforeEach(() => {
  server.seen.length = 0;
  server.answer = (_seen, response) => response.end('{}');
});

test('only a signed, safe package is installed, by approval; refusals are in the trail; an update keeps its author', async () => {
  const refusals = [
    [manifestWith([], { name: 'first' }), 'bad_signature'],
    [signed(manifestWith([net(), { type: 'ShellExec' }], { name: 'first' })), 'toxic'],
    [signed(manifestWith([], { name: 'first' }).replace('"spin"', '"absent"')), 'bad_module'],
  ];
  for (const [manifest, reason] of refusals) {
    expect(await owner.install('first', [], {}, manifest)).toMatchObject({ result: reason, cards: [] });
    expect((await owner.call('activity.list', { limit: 1 })).items).toMatchObject([
      { event: 'refused', reason, attempt: { words: ['first'] } },
    ]);
  }
  const folder = writePackage(join(sayso.scratch, 'first'), signed(manifestWith([], { name: 'first' })));
  const byCommand = (isApproved) => owner.answering(sayso.run(['connector', 'install', folder]), isApproved);
  expect([(await byCommand(false)).result.code, await owner.call('connectors.list')]).toEqual([1, []]);
  expect((await byCommand(true)).result.code).toBe(0);
  expect(await owner.run('first', 'echo', { a: 1 })).toMatchObject({ result: { a: 1 }, cards: [] });

  const second = manifestWith([net()], { name: 'first', version: '2' });
  expect(await owner.install('first', [], {}, signed(second, Secret.random(32)))).toMatchObject({
    result: 'bad_signature',
    cards: [],
  });
  expect((await owner.install('first', [], {}, signed(second))).cards).toMatchObject([
    { previous: { version: '1', capabilities: [] }, facts: { capabilities: [net()] } },
  ]);
});

test('a request goes only to a declared host, each redirect afresh, with a key that the guest never sees', async () => {
  const other = await new LocalServer((_seen, response) => response.end()).listen();
  onTestFinished(() => other.close());
  await owner.install('api', [net(), { type: 'KeychainRead', key: 'token', host: owner.host }], {
    token: KEY,
  });
  const get = (url, rest = {}, isApproved = true) => owner.run('api', 'http', { url, ...rest }, isApproved);
  expect([(await get(server.origin, {}, false)).result, server.seen]).toEqual(['denied', []]);

  server.answer = ({ url, headers }, response) =>
    url.startsWith('/to/')
      ? response.writeHead(302, { location: decodeURIComponent(url.slice(4)) }).end()
      : response
          .setHeader('x-echo', headers.authorization)
          .end(`${headers.authorization} ${btoa(headers.authorization)}`);
  const { result, cards } = await get(`${server.origin}/to/%2Fend`);
  expect(cards.map(({ effect }) => effect.url)).toEqual([
    `${server.origin}/to/%2Fend`,
    `${server.origin}/end`,
  ]);
  expect(server.seen.at(-1).headers).toEqual({
    authorization: `Bearer ${KEY}`,
    host: owner.host,
    connection: 'close',
  });
  expect(result).toMatchObject({
    headers: { 'x-echo': 'Bearer [key]' },
    body: expect.stringMatching(/^Bearer \[key\] .{10,12}\[key\]/),
  });
  expect(JSON.stringify([cards, await owner.call('activity.list', { limit: 20 })])).not.toContain(KEY);

  expect((await get(`${server.origin}/to/${encodeURIComponent(other.origin)}`)).result).toBe('not_permitted');
  for (const rest of [
    { url: other.origin },
    { headers: { Host: 'x' } },
    { headers: { 'X-HTTP-Method-Override': 'DELETE' } },
    { keyHeader: 'origin' },
  ])
    expect(await get(server.origin, rest)).toMatchObject({ result: 'not_permitted', cards: [] });
  expect((await get(server.origin, { headers: { a: 'b\r\nc: d' } })).result).toBe('bad_input');
  expect(other.seen).toEqual([]);

  await owner.install('self', [net(`127.0.0.1:${sayso.port}`)]);
  expect(await owner.run('self', 'http', { url: `http://127.0.0.1:${sayso.port}` })).toMatchObject({
    message: expect.stringContaining('own'),
    cards: [],
  });
});

test.each([['127.0.0.1'], ['::1'], ['::ffff:127.0.0.1']])(
  'a public name that resolves to %s is refused when connecting',
  async (address) => {
    const world = await memoryGate();
    const request = connectorRequest(undefined, (_name, _options, done) =>
      done(null, [{ address, family: address.includes(':') ? 6 : 4 }]),
    );
    const effect = {
      type: 'request',
      method: 'GET',
      url: `https://site.invalid:${server.port}/`,
      headers: {},
      body: '',
    };
    expect(
      await world.approved({ kind: 'connector', effect }, { perform: (_granted, grant) => request(grant) }),
    ).toBe('not_permitted');
  },
);

test('paths stay inside their folder after links, and out of Sayso’s; every write asks', async () => {
  const folder = join(sayso.scratch, 'shared');
  fs.mkdirSync(folder);
  fs.writeFileSync(join(folder, 'a.txt'), 'Private café');
  fs.writeFileSync(`${folder}-beside`, 'outside');
  for (const [name, target] of [
    ['out', `${folder}-beside`],
    ['up', sayso.scratch],
    ['nowhere', `${folder}-new`],
  ])
    fs.symlinkSync(target, join(folder, name));
  await owner.builtIn('files', 'folder', folder, { mayWrite: true });
  expect(await owner.run('folder', 'read', { path: 'a.txt' })).toMatchObject({
    result: { text: 'Private café' },
    cards: [{ effect: { type: 'read', folder } }],
  });
  for (const path of ['out', 'up/shared-beside', '../shared-beside', `${folder}-beside`, 'nowhere'])
    for (const action of ['read', 'write'])
      expect(await owner.run('folder', action, { path, text: 'x' })).toMatchObject({
        result: 'not_permitted',
        cards: [],
      });
  await owner.builtIn('files', 'all', '/', { mayWrite: true });
  for (const path of [
    join(sayso.folder, 'config.toml'),
    join(sayso.folder, 'vault'),
    join(process.cwd(), 'package.json'),
  ])
    expect(await owner.run('all', 'read', { path })).toMatchObject({ result: 'not_permitted', cards: [] });

  const write = async (input, isApproved) =>
    (await owner.run('folder', 'write', input, isApproved)).cards[0].effect;
  expect(await write({ path: '.profile', text: 'x' }, false)).toMatchObject({
    mode: 'create',
    mayBeRun: true,
  });
  expect(await write({ path: 'a.txt', text: '!', append: true })).toMatchObject({
    mode: 'append',
    mayBeRun: false,
  });
  expect([fs.readFileSync(join(folder, 'a.txt'), 'utf8'), fs.existsSync(join(folder, '.profile'))]).toEqual([
    'Private café!',
    false,
  ]);

  const writing = owner
    .call('connectors.run', { name: 'folder', action: 'write', input: '{"path":"b.txt","text":"x"}' })
    .catch(({ code }) => code);
  const card = await owner.person.nextCard();
  fs.symlinkSync(`${folder}-beside`, join(folder, 'b.txt'));
  await owner.person.answer(card, owner.person.key.sign(card, owner.person.session));
  expect([await writing, fs.readFileSync(`${folder}-beside`, 'utf8')]).toEqual(['changed', 'outside']);
});

test('each command is shown as a command; state is each connector’s own; undeclared calls trap', async () => {
  await owner.install('runner', [{ type: 'ShellExec' }]);
  await owner.install('plain', []);
  expect(await owner.run('runner', 'run_command', { argv: ['echo', '$HOME;'] })).toMatchObject({
    result: { exitCode: 0, stdout: '$HOME;\n' },
    cards: [{ kind: 'shell', asker: { kind: 'connector', name: 'runner' } }],
  });
  expect(await owner.run('plain', 'run_command', { argv: ['true'] })).toMatchObject({
    result: 'forbidden',
    cards: [],
  });
  await owner.run('runner', 'state_set', { key: 'k', value: 'mine' });
  expect([
    (await owner.run('runner', 'state_get', { key: 'k' })).result,
    (await owner.run('plain', 'state_get', { key: 'k' })).result,
  ]).toEqual([{ value: 'mine' }, { value: null }]);
});

test('a note is sent as the card shows it, and deleting it erases it from the trail', async () => {
  const { id, text } = await owner.call('notes.save', draftOf('He said "go"\nمرحبا'));
  await owner.builtIn('webhook', 'friend', `${owner.host}/hook`);
  const { cards } = await owner.answering(
    owner.call('connectors.run', {
      name: 'friend',
      action: 'send',
      input: JSON.stringify({ text }),
      noteId: id,
    }),
  );
  expect(cards).toMatchObject([
    {
      effect: {
        url: `${server.origin}/hook`,
        body: server.seen[0].body.toString(),
        mayHoldPrivateData: true,
      },
    },
  ]);
  expect(JSON.parse(server.seen[0].body)).toEqual({ text });
  await owner.call('notes.delete', { id });
  expect(JSON.stringify(await owner.call('activity.list', { limit: 50 }))).not.toContain('مرحبا');
  server.answer = (_seen, response) => response.writeHead(403).end();
  expect((await owner.run('friend', 'send', { text })).result).toBe('request_failed');
});

test.each(['disable', 'remove_connector', 'revoke_author'])(
  '%s stops a call that is running',
  async (kind) => {
    const [name, author] = [kind.replace('_', '-'), Secret.random(32)];
    const manifest = signed(manifestWith([net()], { name }), author);
    await owner.install(name, [], {}, manifest);
    server.answer = () => undefined;
    const running = owner
      .call('connectors.run', { name, action: 'http', input: JSON.stringify({ url: server.origin }) })
      .catch(({ code }) => code);
    await owner.person.approveNext();
    await expect.poll(() => server.seen).toHaveLength(1);
    await owner.answering(
      kind === 'disable'
        ? owner.call('connectors.disable', { name })
        : owner.call('connectors.manage', { kind, name }),
    );
    expect([await running, typeof (await owner.run(name, 'echo')).result]).toEqual(['revoked', 'string']);
    if (kind === 'revoke_author')
      expect((await owner.install(name, [], {}, manifest)).message).toContain('revoked');
  },
);
