import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Approver } from '../test/support/approver.ts';
import { manifestWith, RELAY, signed } from '../test/support/connectors.ts';
import { callOf, decisionIn } from '../test/support/hooks.ts';
import { mcpClient } from '../test/support/mcp-client.ts';
import { finished, Sayso } from '../test/support/sayso.ts';
import { median, ms, plainRow, spread, timed, type Row } from './report.ts';

const ROUNDS = 30;
const ADDED_MS = 50;

/** The two take turns, so that a busy moment slows both. */
async function hookRow(sayso: Sayso, measure: string, call: string, decision: string): Promise<Row> {
  const bare: number[] = [];
  const hook: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await timed(() => finished(spawn(process.execPath, ['-e', '0']))));
    hook.push(
      await timed(async () => {
        assert.equal(decisionIn('claude', await sayso.run(['hook', 'claude'], call)).decision, decision);
      }),
    );
  }
  const added = median(hook) - median(bare);
  return {
    measure: `Hook: ${measure}`,
    sayso: `${ms(median(hook))} (adds ${ms(added)})`,
    baseline: `\`node -e 0\`: ${ms(median(bare))}`,
    target: `adds under ${ADDED_MS} ms`,
    met: added < ADDED_MS,
  };
}

async function mcpRow(sayso: Sayso, person: Approver): Promise<Row> {
  const install = { manifest: signed(manifestWith()), bytes: RELAY, keys: {} };
  await Promise.all([person.client.call('connectors.install', install), person.approveNext()]);
  const client = await mcpClient(sayso);
  try {
    await Promise.all([client.listTools(), person.approveNext()]);
    const calls: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const call = async (): Promise<void> =>
        assert.ok(!(await client.callTool({ name: 'relay__echo', arguments: { round } })).isError);
      calls.push(await timed(call));
    }
    return plainRow('MCP: a connector call that needs no approval', spread(calls));
  } finally {
    await client.close();
  }
}

export async function benchAgents(): Promise<Row[]> {
  const sayso = await new Sayso().init();
  try {
    const folder = join(sayso.scratch, 'site');
    mkdirSync(folder);
    const file = { file_path: join(folder, 'a.md') };
    const rows = [
      await hookRow(sayso, 'a local read', callOf('claude', 'Read', file), 'none'),
      await hookRow(sayso, 'a denial, host stopped', callOf('claude', 'Bash', { command: 'ls' }), 'deny'),
    ];
    const person = await Approver.unlock(await sayso.start());
    await Promise.all([
      person.client.call('gate.changePolicy', { asksPerMinute: 6000 }),
      person.approveNext(),
    ]);
    await Promise.all([
      person.client.call('agents.leaseEdits', { folder, minutes: 5 }),
      person.approveNext(),
    ]);
    const edit = callOf('claude', 'Write', { ...file, content: 'Hello' }, { cwd: folder });
    return [
      ...rows,
      await hookRow(sayso, 'an edit under a lease', edit, 'allow'),
      await mcpRow(sayso, person),
    ];
  } finally {
    await sayso.remove();
  }
}
