import { expect, test, vi } from 'vitest';
import { ToolGate } from './tool-gate.ts';

const agent = { session: { id: 'one', header: { cwd: '/garden' } } };
const call = (name, input: unknown = { command: 'ls' }) => ({ agent, callId: 'c', name, arguments: input });
const question = (toolName) => ({ agent, callId: 'c', toolName });
const next = async () => ({ kind: 'allow' });

function gateThat(isApproving: boolean) {
  const ask = vi.fn(async () => {
    if (!isApproving) throw new Error('No');
  });
  return { ask, gate: new ToolGate(ask) };
}

test.each(['bash', 'write', 'web_search', 'subagent', 'mcp__x__read', 'added_later'])(
  '%s is denied without an approval, even if another plugin allows it',
  async (name) => {
    const { gate } = gateThat(false);
    const execution = call(name);
    expect(await gate.before(execution, next)).toMatchObject({ kind: 'deny' });
    expect(gate.objection(execution)).toBeDefined();
  },
);

test('reading asks nothing, unless DSH has a question about it', async () => {
  const { gate, ask } = gateThat(false);
  const execution = call('read');
  expect(await gate.before(execution, next)).toEqual({ kind: 'allow' });
  expect(gate.objection(execution)).toBeUndefined();
  expect(ask).not.toHaveBeenCalled();
  expect(await gate.answer(question('read'))).toBe('rejected');
});

test('an approval answers DSH’s question about that call, and no other', async () => {
  const { gate, ask } = gateThat(true);
  const execution = call('bash');
  await gate.before(execution, next);
  ask.mockRejectedValue(new Error('No'));
  expect(await gate.answer(question('bash'))).toBe('allowed-once');
  expect(await gate.answer(question('write'))).toBe('rejected');
  expect(await gate.answer({ ...question('bash'), agent: structuredClone(agent) })).toBe('rejected');

  const namesake = call('bash');
  await gate.before(namesake, next);
  expect(await gate.answer(question('bash'))).toBe('rejected');
  for (const each of [execution, namesake]) gate.after(each);
  expect(await gate.answer(question('bash'))).toBe('rejected');
});
