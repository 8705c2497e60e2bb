import { once } from 'node:events';
import { linkSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test, vi } from 'vitest';
import { runtimePaths } from '../../apps/host/src/adapters/paths.ts';
import { Approver } from '../support/approver.ts';
import { Client, draftOf, openSocket, post } from '../support/client.ts';
import { sharedOwner } from '../support/owner.ts';
import { SoftwareKey } from '../support/authenticator.ts';

const owner = sharedOwner();

function dial(request) {
  vi.stubEnv('XDG_RUNTIME_DIR', owner.sayso.scratch);
  const socket = connect(runtimePaths(owner.sayso.folder).socket).on('error', () => undefined);
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const say = (message) => socket.write(`${JSON.stringify(message)}\n`);
  say(request);
  async function next() {
    const reply = JSON.parse((await lines.next()).value);
    return reply.state === 'waiting' ? next() : reply;
  }
  return { socket, say, next };
}

const toolCall = (tool, input, folder = '/') => ({ session: 's', folder, tool, input });
const ask = (...call) => dial({ ask: 'tool', name: 'claude', toolCall: toolCall(...call) }).next();

async function admitted(scope) {
  const agent = dial({ ask: 'connect', name: 'agent', scope });
  expect(await owner.answering(agent.next())).toMatchObject({
    result: { state: 'admitted' },
    cards: [{ kind: 'admit_agent', scope }],
  });
  return agent;
}

test('a folder’s lease covers plain edits inside it, and nothing else', async () => {
  const project = join(owner.sayso.scratch, 'project');
  mkdirSync(join(project, '.git'), { recursive: true });
  writeFileSync(join(owner.sayso.scratch, 'outside'), '');
  symlinkSync(owner.sayso.scratch, join(project, 'up'));
  symlinkSync('.git', join(project, 'plain'));
  mkdirSync(join(project, 'config'));
  symlinkSync('config', join(project, '.codex'));
  symlinkSync(join(owner.sayso.scratch, 'absent'), join(project, 'dangling'));
  linkSync(join(owner.sayso.scratch, 'outside'), join(project, 'twin'));
  for (const folder of ['/', '~', 'project', owner.sayso.folder])
    await expect(owner.call('agents.leaseEdits', { folder, minutes: 5 })).rejects.toMatchObject({
      code: 'bad_folder',
    });
  await owner.answering(owner.call('agents.leaseEdits', { folder: `${project}/`, minutes: 5 }));

  const isCovered = async (tool, input) =>
    (await owner.answering(ask(tool, input, project), false)).result.state === 'approved';
  const patch = (...lines) => ({ command: ['*** Begin Patch', ...lines, '*** End Patch\n'].join('\n') });
  expect(await isCovered('Write', { file_path: join(project, 'new/deep/a.ts'), content: '' })).toBe(true);
  expect(await isCovered('apply_patch', patch('*** Add File: b.ts', '+b'))).toBe(true);
  const asked = [
    '.git/config',
    '.Claude/settings.json',
    'sub/AGENTS.md',
    '../outside',
    'up/outside',
    'plain/config',
    '.codex/hooks.json',
    'config/hooks.json',
    'dangling',
    'twin',
    `${project}2/a`,
    '~/a',
  ];
  for (const file_path of asked)
    expect([file_path, await isCovered('Edit', { file_path })]).toEqual([file_path, false]);
  expect(await isCovered('apply_patch', patch('*** Update File: b.ts', '  *** Move to: .git/config'))).toBe(
    false,
  );
  expect(await isCovered('Bash', { command: 'true', file_path: 'a' })).toBe(false);
  expect(await isCovered('write', { file_path: 'a', sandbox_permissions: 'danger-full-access' })).toBe(false);
  await owner.call('gate.revokeLease', { id: (await owner.call('gate.waiting')).leases[0].id });
  expect(await isCovered('Write', { file_path: 'a' })).toBe(false);
});

test('a connection is held to its scope, gets a note only when it is shown, and ends when revoked', async () => {
  await owner.builtIn('notes', 'notes', 'shared');
  await owner.call('notes.save', draftOf('The key is under the pot.', { details: { tags: ['shared'] } }));
  const agent = await admitted('connectors');
  agent.say({ call: 'tool', id: 1, toolCall: toolCall('bash', {}) });
  expect(await agent.next()).toMatchObject({ id: 1, refusal: { code: 'forbidden' } });
  agent.say({ call: 'tools', id: 2 });
  const [{ name }] = (await agent.next()).tools;
  agent.say({ call: 'run', id: 3, tool: name, input: {} });
  expect(await owner.answering(agent.next(), false)).toMatchObject({
    result: { refusal: { code: 'denied' } },
    cards: [{ effect: { text: 'The key is under the pot.' } }],
  });
  await owner.call('agents.revoke', { id: (await owner.call('agents.list')).agents[0].id });
  expect(await agent.next()).toMatchObject({ failure: { code: 'revoked' } });
  expect((await owner.call('agents.list')).agents).toEqual([]);
});

test('private saved state is shown before an agent gets it, and removing any passkey disconnects agents', async () => {
  await owner.install('relay', []);
  await owner.run('relay', 'state_set', { key: 'k', value: 'under the pot' });
  const agent = await admitted('connectors');
  agent.say({ call: 'run', id: 1, tool: 'relay__state_get', input: { key: 'k' } });
  expect(await owner.answering(agent.next(), false)).toMatchObject({
    result: { refusal: { code: 'denied' } },
    cards: [{ effect: { text: '"under the pot"' } }],
  });
  await owner.answering(owner.person.enrol(new SoftwareKey(owner.sayso.origin)));
  const { fingerprint } = (await owner.call('gate.settings')).passkeys[1];
  await owner.answering(owner.call('passkeys.remove', { fingerprint }));
  expect(await agent.next()).toMatchObject({ failure: { code: 'revoked' } });
});

test('words go once to the place that was captured, and never to one that replaced it', async () => {
  const agent = await admitted('gate');
  const list = (...ids) =>
    agent.say({ call: 'places', places: ids.map((id) => ({ id, title: 'Fix', workspace: 'site' })) });
  const obeying = async (call) => {
    const order = await agent.next();
    agent.say({ call: 'answer', order: order.order, isDone: true });
    await call;
    return order;
  };
  list('one');
  const [{ id: place }] = await vi.waitUntil(
    async () => (await owner.call('places.list')).length && owner.call('places.list'),
  );
  const captured = await obeying(owner.call('agents.capture', { place }));
  expect(await obeying(owner.call('agents.insert', { place, text: 'Hello' }))).toMatchObject({
    do: 'insert',
    place: 'one',
    capture: captured.order,
    text: 'Hello',
  });
  await expect(owner.call('agents.insert', { place, text: 'Twice' })).rejects.toMatchObject({
    code: 'place_changed',
  });
  await obeying(owner.call('agents.capture', { place }));
  list();
  list('one', 'two');
  await vi.waitUntil(async () => (await owner.call('places.list')).length === 2);
  await expect(owner.call('agents.insert', { place, text: 'Late' })).rejects.toMatchObject({
    code: 'place_gone',
  });
  agent.say({ call: 'nonsense' });
  await once(agent.socket, 'close');
  expect(await owner.call('places.list')).toEqual([]);
});

test('a gate that is kept open answers programs, reaches no note, and ends at a hide', async () => {
  const agent = await admitted('connectors');
  const {
    result: { token },
  } = await owner.answering(owner.call('agents.keepOpen', { minutes: 60 }));
  const gate = new Client(owner.sayso, await openSocket(owner.sayso), { token });
  const keeper = new Approver(
    owner.sayso,
    gate,
    (await gate.call('gate.settings', {})).session,
    owner.person.key,
  );
  await post(owner.sayso, '/vault/lock', { keepsGate: true });
  await owner.person.client.closed;

  for (const [call, input] of [
    ['notes.list', { limit: 1 }],
    ['activity.list', { limit: 1 }],
    ['agents.keepOpen', { minutes: 1 }],
  ])
    await expect(gate.call(call, input)).rejects.toMatchObject({ code: 'not_found' });
  expect((await gate.post('/safety/disguise/profile', { profile: 'files' })).status).toBe(401);
  agent.say({ call: 'run', id: 1, tool: 'notes__read', input: {} });
  expect(await agent.next()).toMatchObject({ refusal: { code: 'locked' } });
  agent.say({ call: 'run', id: 2, tool: 'relay__state_get', input: { key: 'k' } });
  expect(await agent.next()).toMatchObject({ refusal: { code: 'locked' } });
  expect(await Promise.all([ask('Bash', { command: 'ls' }), keeper.approveNext()])).toMatchObject([
    { state: 'approved' },
    { action: { tool: 'Bash' } },
  ]);
  expect(JSON.stringify(gate.events)).not.toContain('under the pot');

  await owner.sayso.run(['hide']);
  await gate.closed;
  expect([await agent.next(), await ask('Bash', {})]).toMatchObject([
    { failure: { code: 'locked' } },
    { failure: { code: 'locked' } },
  ]);
});
