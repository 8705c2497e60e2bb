import { manifestWith, RELAY, signed } from '../support/connectors.ts';
import { COMMAND } from '../support/sayso.ts';
import { expect, test } from './support/fixtures.ts';

test('DSH’s own MCP client runs a connector through sayso mcp', async ({ dsh, sayso, person }) => {
  await Promise.all([
    person.client.call('connectors.install', { manifest: signed(manifestWith()), bytes: RELAY, keys: {} }),
    person.approveNext(),
  ]);
  const config = {
    serverName: 'sayso',
    transport: 'stdio',
    command: process.execPath,
    args: [COMMAND, 'mcp'],
    env: { SAYSO_HOME: sayso.folder, XDG_RUNTIME_DIR: sayso.scratch },
  };
  const admit = async () => [await person.approveNext(), await person.approveNext()];
  const [admissions] = await Promise.all([
    admit(),
    dsh.start({ rows: [{ id: 'mcp-sayso', name: '@deepseek-ai/dsh-mcp-client', config }] }),
  ]);
  expect(admissions.map(({ action }) => action.scope).sort()).toEqual(['connectors', 'gate']);

  await expect
    .poll(async () => {
      await dsh.call('job_list', {});
      return dsh.model.seen.some(({ body }) => body.includes('mcp__sayso__relay__echo'));
    })
    .toBe(true);
  const result = dsh.call('mcp__sayso__relay__echo', { text: 'parsley' });
  expect((await person.approveNext()).action).toMatchObject({ tool: 'mcp__sayso__relay__echo' });
  expect(await result).toContain('parsley');
});
