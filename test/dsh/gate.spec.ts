import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Approver } from '../support/approver.ts';
import { expect, startAdmitted, test } from './support/fixtures.ts';

const DENIED = /Not approved\.|Approval is not available/;
const FULL_ACCESS = { env: { DSH_PERMISSION_MODE: 'danger-full-access' } };

const touch = (name: string, rest = {}) => ({
  command: `touch ${name}`,
  description: 'Make a file',
  ...rest,
});
const made = (dsh, name: string) => existsSync(join(dsh.folder, name));

async function denyNext(person: Approver) {
  const card = await person.nextCard();
  await person.client.call('gate.deny', { ids: [card.id] });
  return JSON.stringify(card.action);
}

const waiting = (person: Approver) =>
  person.client.events.findLast(({ event }) => event === 'waiting').pending;

test('reading is free, writing waits for a signature, and a cancelled turn withdraws its card', async ({
  dsh,
  person,
}) => {
  await startAdmitted(dsh, person);
  writeFileSync(join(dsh.folder, 'seeds.txt'), 'basil');
  expect(await dsh.call('read', { file_path: 'seeds.txt' })).toContain('basil');

  const refused = dsh.call('write', { file_path: 'plan.txt', content: 'weeds' });
  expect(await denyNext(person)).toMatch(/plan\.txt.*weeds|weeds.*plan\.txt/);
  expect(await refused).toMatch(DENIED);
  expect(made(dsh, 'plan.txt')).toBe(false);

  const allowed = dsh.call('write', { file_path: 'plan.txt', content: 'thyme' });
  await person.approveNext();
  await allowed;
  expect(readFileSync(join(dsh.folder, 'plan.txt'), 'utf8')).toBe('thyme');

  const sessionId = await dsh.newSession();
  await dsh.prompt(sessionId, dsh.model.script('bash', touch('cancelled')).prompt);
  await person.nextCard();
  await dsh.api('session.cancel', { sessionId });
  await expect.poll(() => waiting(person)).toEqual([]);
  expect(made(dsh, 'cancelled')).toBe(false);
});

test('one signature also answers DSH’s own approval of the call', async ({ dsh, person }) => {
  await startAdmitted(dsh, person);
  const sessionId = await dsh.newSession();
  const wider = { sandbox_permissions: 'danger-full-access', justification: 'To show the card' };
  const result = dsh.call('bash', touch('wide', wider), sessionId);
  expect(JSON.stringify((await person.approveNext()).action)).toContain('danger-full-access');
  await result;
  expect(made(dsh, 'wide')).toBe(true);
  expect((await dsh.history(sessionId)).filter(({ type }) => type === 'approval/decided')).toMatchObject([
    { data: { outcome: 'allowed-once' } },
  ]);
});

test('full-access mode, subagents and calls inside run_code wait too', async ({ dsh, person }) => {
  await startAdmitted(dsh, person, FULL_ACCESS);
  const direct = dsh.call('bash', touch('direct'));
  await denyNext(person);
  expect(await direct).toMatch(DENIED);

  for (const [name, answer] of [
    ['refused', () => denyNext(person)],
    ['allowed', async () => JSON.stringify((await person.approveNext()).action)],
  ]) {
    const child = dsh.model.script('bash', touch(name));
    const parent = dsh.call('subagent', {
      description: 'Help',
      prompt: child.prompt,
      run_in_background: false,
    });
    await person.approveNext();
    expect(await answer()).toContain(`touch ${name}`);
    await Promise.all([child.result, parent]);
  }

  const code = `await tools.bash(${JSON.stringify(touch('nested'))})`;
  const program = dsh.call(
    'run_code',
    { code, description: 'Run' },
    await dsh.newSession({ agentPreset: 'code' }),
  );
  await person.approveNext();
  await denyNext(person);
  expect(await program).toMatch(DENIED);
  expect(['direct', 'refused', 'allowed', 'nested'].filter((name) => made(dsh, name))).toEqual(['allowed']);
});

test('a call is denied while Sayso is stopped, locked or hung, and the plugin comes back', async ({
  dsh,
  sayso,
}) => {
  await dsh.start(FULL_ACCESS);
  expect(await dsh.call('bash', touch('stopped'))).toMatch(DENIED);
  await (await sayso.init()).start();
  expect(await dsh.call('bash', touch('locked'))).toMatch(DENIED);

  let person = await Approver.unlock(sayso);
  await person.approveNext();
  const interrupted = dsh.call('bash', touch('interrupted'));
  await person.nextCard();
  await person.client.lock();
  expect(await interrupted).toMatch(DENIED);

  person = await Approver.unlock(sayso, person.key);
  await person.approveNext();
  const back = dsh.call('bash', touch('back'));
  await person.approveNext();
  await back;

  sayso.host.kill('SIGSTOP');
  expect(await dsh.call('bash', touch('hung'))).toMatch(DENIED);
  const names = ['stopped', 'locked', 'interrupted', 'back', 'hung'];
  expect(names.filter((name) => made(dsh, name))).toEqual(['back']);
});

test('a refused connection is asked for again by the next gated call', async ({ dsh, person }) => {
  await dsh.start(FULL_ACCESS);
  await denyNext(person);
  const result = dsh.call('bash', touch('again'));
  await person.approveNext();
  expect(JSON.stringify((await person.approveNext()).action)).toContain('touch again');
  await result;
  expect(made(dsh, 'again')).toBe(true);
});
