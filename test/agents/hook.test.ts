import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fresh } from '../support/fresh.ts';
import { callOf, decisionIn, SHELL } from '../support/hooks.ts';
import { sharedOwner } from '../support/owner.ts';
import { finished } from '../support/sayso.ts';

const owner = sharedOwner();
const UNAVAILABLE = 'Approval is not available, so this call was blocked.';

describe.each(['claude', 'codex', 'gemini'])('%s', (agent) => {
  const push = callOf(agent, SHELL[agent], { command: 'git push', description: 'Push the café' });

  test('the whole call is shown, and passes only on approval', async () => {
    const approved = await owner.answering(owner.sayso.run(['hook', agent], push));
    expect(approved.cards).toMatchObject([
      { tool: SHELL[agent], session: 's1', folder: '/srv/site', input: JSON.parse(push).tool_input },
    ]);
    expect(decisionIn(agent, approved.result).decision).toBe(agent === 'codex' ? 'none' : 'allow');
    const denied = await owner.answering(owner.sayso.run(['hook', agent], push), false);
    expect(decisionIn(agent, denied.result)).toEqual({ decision: 'deny', reason: 'Not approved.' });
  });

  test('a stopped host denies, neutrally', async () => {
    const answer = await fresh().run(['hook', agent], push);
    expect(decisionIn(agent, answer)).toEqual({ decision: 'deny', reason: UNAVAILABLE });
  });
});

const list = callOf('claude', 'Bash', { command: 'ls' });

test.each([
  ['claude', 'Read', { file_path: '/srv/site/a.md' }, {}, 'none'],
  ['claude', 'Grep', { pattern: '// TODO' }, {}, 'none'],
  ['gemini', 'read_file', { file_path: 'a.md' }, {}, 'none'],
  ['claude', 'Read', { file_path: '\\\\server\\share\\a.md' }, {}, 'deny'],
  ['claude', 'WebFetch', { url: 'https://example.org' }, {}, 'deny'],
  ['claude', 'SomethingNew', {}, {}, 'deny'],
  ['codex', 'Bash', { command: 'cat a.md' }, {}, 'deny'],
  ['gemini', 'read_file', { file_path: 'a.md' }, { mcp_context: { server_name: 'x' } }, 'deny'],
])('with the host stopped, %s %s %j %j gets %s', async (agent, tool, input, rest, decision) => {
  const answer = await fresh().run(['hook', agent], callOf(agent, tool, input, rest));
  expect(decisionIn(agent, answer).decision).toBe(decision);
});

test.each([
  ['empty', '', /could not be read/],
  ['cut short', list.slice(0, -2), /could not be read/],
  ['not an object', '[]', /could not be read/],
  ['without input', '{"tool_name":"Read"}', /could not be read/],
  ['not UTF-8', Buffer.from(list.replace('ls', 'é'), 'latin1'), /could not be read/],
  ['another event', list.replace('PreToolUse', 'PostToolUse'), /could not be read/],
  ['too long to show', callOf('claude', 'Bash', { command: 'a '.repeat(20_000) }), /too large/],
  ['huge', callOf('claude', 'Bash', { command: 'a'.repeat(5_000_000) }), /too large/],
])('input that is %s is denied, and nobody is asked', async (_name, input, reason) => {
  const { result, cards } = await owner.answering(owner.sayso.run(['hook', 'claude'], input));
  expect(cards).toEqual([]);
  expect(decisionIn('claude', result)).toEqual({ decision: 'deny', reason: expect.stringMatching(reason) });
});

test('wrong usage denies', async () => {
  for (const extra of [['--what'], ['--deadline', 'soon'], ['--data']]) {
    const answer = await owner.sayso.run(['hook', 'claude', ...extra], list);
    expect(decisionIn('claude', answer).decision).toBe('deny');
  }
  for (const args of [['hook'], ['hook', 'other'], ['--what', 'hook', 'claude']])
    expect(await owner.sayso.run(args, list)).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/\w/),
    });
});

test('--data outranks SAYSO_HOME', async () => {
  const { sayso } = owner;
  const env = { SAYSO_HOME: join(sayso.scratch, 'other') };
  const { result } = await owner.answering(
    sayso.run([`--data=${sayso.folder}`, 'hook', 'claude'], list, { env }),
  );
  expect(decisionIn('claude', result).decision).toBe('allow');
});

test('its own deadline denies, even if the input never ends', async () => {
  const answer = await finished(owner.sayso.spawn(['hook', 'claude', '--deadline', '1']));
  expect(decisionIn('claude', answer)).toEqual({ decision: 'deny', reason: 'Not approved in time.' });
});

test('a crash while waiting denies, and withdraws the card', async () => {
  const crash = "process.on('SIGUSR2',()=>{throw(Error())})";
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${crash}` };
  const hook = owner.sayso.spawn(['hook', 'claude'], { env });
  hook.stdin.end(list);
  await owner.person.nextCard();
  hook.kill('SIGUSR2');
  expect(decisionIn('claude', await finished(hook))).toEqual({ decision: 'deny', reason: UNAVAILABLE });
  await expect
    .poll(() => owner.person.client.events.findLast(({ event }) => event === 'waiting').pending, {
      timeout: 30_000,
    })
    .toEqual([]);
});

test('a lease covers edits in one folder, for every agent, but not .git, settings or commands', async () => {
  const scratch = realpathSync(owner.sayso.scratch);
  const cwd = join(scratch, 'site');
  mkdirSync(cwd);
  symlinkSync(scratch, join(cwd, 'out'));
  const asks = async (agent, tool, input) => {
    const run = owner.sayso.run(['hook', agent], callOf(agent, tool, input, { cwd }));
    const { result, cards } = await owner.answering(run, false);
    expect(decisionIn(agent, result).decision === 'deny').toBe(cards.length > 0);
    return cards.length > 0;
  };
  const write = (path) => asks('claude', 'Write', { file_path: join(cwd, path), content: 'Hello' });
  expect(await write('a.md')).toBe(true);

  const lease = await owner.answering(owner.call('agents.leaseEdits', { folder: cwd, minutes: 5 }));
  expect(lease.cards).toMatchObject([{ kind: 'lease_edits', folder: cwd }]);
  expect(await write('a.md')).toBe(false);
  expect(await asks('gemini', 'write_file', { file_path: 'b.md', content: 'Hello' })).toBe(false);
  const command = '*** Begin Patch\n*** Add File: c.md\n+Hello\n*** End Patch';
  expect(await asks('codex', 'apply_patch', { command })).toBe(false);
  for (const path of ['.git/config', '.claude/settings.json', '../a.md', 'out/a.md'])
    expect(await write(path), path).toBe(true);
  expect(await asks('claude', 'Bash', { command: 'touch a.md' })).toBe(true);
});

test('a locked host denies in the same words as a stopped one', async () => {
  const waiting = owner.sayso.run(['hook', 'claude'], list);
  await owner.person.nextCard();
  await owner.sayso.run(['hide']);
  for (const answer of [await waiting, await owner.sayso.run(['hook', 'claude'], list)])
    expect(decisionIn('claude', answer)).toEqual({ decision: 'deny', reason: UNAVAILABLE });
});
