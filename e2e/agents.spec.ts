import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { plugInPasskey, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import { button, expect, field, inspect, saveNote, test } from './support/fixtures.ts';
import { openSetting } from './support/safety.ts';

test('an agent edits under a lease, is approved over the lock screen, and is shut out by Hide', async ({
  page,
  sayso,
}) => {
  const project = join(sayso.scratch, 'project');
  mkdirSync(project);
  const hook = async (tool_name, tool_input) => {
    const call = {
      session_id: 's1',
      cwd: project,
      hook_event_name: 'PreToolUse',
      tool_name,
      tool_input,
      tool_use_id: 't1',
    };
    return JSON.parse((await sayso.run(['hook', 'claude'], JSON.stringify(call))).stdout).hookSpecificOutput
      .permissionDecision;
  };
  await plugInPasskey(page);
  await page.goto((await (await sayso.init()).start()).origin);
  await unlockAndEnrol(page);
  await saveNote(page, 'A private note');
  await openSetting(page, 'Agents');
  await field(page, 'Project folder').fill(project);
  for (const name of ['Allow edits', 'Approve']) await button(page, name).click();
  await expect(page.getByText('File edits by any program')).toBeVisible();
  expect(await hook('Write', { file_path: join(project, 'a.txt'), content: 'a' })).toBe('allow');
  for (const name of ['Keep the gate open', 'Approve']) await button(page, name).click();
  await expect(page.getByText('Open until')).toBeVisible();
  await inspect(page, 'agents');

  await button(page, 'Lock').click();
  await page.evaluate(() => (document.hasFocus = () => false));
  const pushed = hook('Bash', { command: 'git push', description: 'Push the branch' });
  await expect(page.getByRole('dialog')).toContainText('git push');
  await expect(page).toHaveTitle('(1) Notes');
  await expect(page.getByText('A private note')).toHaveCount(0);
  await inspect(page, 'agents-over-lock');
  await button(page, 'Approve').click();
  expect(await pushed).toBe('allow');
  await expect(page).toHaveTitle('Notes');

  const waiting = hook('Bash', { command: 'rm -r build' });
  await expect(page.getByRole('dialog')).toContainText('rm -r build');
  await button(page, 'Hide').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect([await waiting, await hook('Write', { file_path: join(project, 'a.txt') })]).toEqual([
    'deny',
    'deny',
  ]);
});
