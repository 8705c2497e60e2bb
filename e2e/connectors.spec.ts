import { join } from 'node:path';
import { manifestWith, signed, writePackage } from '../test/support/connectors.ts';
import { LocalServer } from '../test/support/local-server.ts';
import { plugInPasskey, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import { button, expect, field, inspect, row, saveNote, test } from './support/fixtures.ts';
import { choose } from './support/record.ts';
import { openSetting } from './support/safety.ts';

test('send a note to a friend, install and run a connector, and make a bot in the form', async ({
  page,
  sayso,
}) => {
  const server = await new LocalServer((_seen, response) => response.end('Open at nine')).listen();
  const card = page.getByRole('dialog');
  await plugInPasskey(page);
  await page.goto((await (await sayso.init()).start()).origin);
  await unlockAndEnrol(page);
  await saveNote(page, 'I am at the library.\nأنا بخير');
  await openSetting(page, 'Connectors');
  await button(page, 'Add a built-in one').click();
  await field(page, 'Address of the topic').fill(`${server.origin}/topic`);
  await inspect(page, 'connectors-add');
  for (const name of ['Continue', 'Approve']) await button(page, name).click();
  await expect(row(page, 'Send a message with ntfy')).toBeVisible();

  const install = (capabilities) => {
    const folder = writePackage(join(sayso.scratch, 'relay'), signed(manifestWith(capabilities)));
    return choose(
      page,
      'Install or update',
      ['manifest.toml', 'connector.wasm'].map((name) => join(folder, name)),
    );
  };
  const network = { type: 'NetworkOutbound', host: `localhost:${server.port}` };
  await install([network, { type: 'ShellExec' }]);
  await expect(page.getByText('ShellExec + NetworkOutbound')).toBeVisible();
  await install([network, { type: 'KeychainRead', key: 'token', host: network.host }]);
  await field(page, 'API key: token').fill('a-test-key');
  await button(page, 'Continue').click();
  await expect(card).toContainText('Use a saved key, without seeing it');
  await inspect(page, 'connectors-install');
  await button(page, 'Approve').click();
  await page.getByRole('button', { name: /^relay/ }).click();
  await field(page, 'Input').fill(JSON.stringify({ url: server.origin }));
  for (const name of ['Run', 'Approve']) await button(page, name).click();
  await expect(page.locator('pre')).toContainText('Open at nine');
  await inspect(page, 'connectors-run');

  await row(page, 'I am at the library').click();
  await page.getByText('Send to…').click();
  await button(page, 'ntfy').click();
  await expect(card).toContainText('أنا بخير');
  await expect(card).toContainText(`${server.origin}/topic`);
  await inspect(page, 'connectors-send');
  await button(page, 'Approve').click();
  await expect(page.getByText('Sent', { exact: true })).toBeVisible();
  expect(server.seen.at(-1).body.toString()).toBe('I am at the library.\nأنا بخير');

  await openSetting(page, 'Bots');
  await button(page, 'New bot').click();
  await page.getByLabel('Name').fill('check in');
  await field(page, 'When it runs').selectOption('cron');
  await field(page, 'Step 1').selectOption('relay: http');
  await field(page, 'Input').fill(JSON.stringify({ url: server.origin }));
  await button(page, 'Add a step').click();
  await field(page, 'text').fill('They say: {{step1.body}}');
  await inspect(page, 'bots-form');
  await button(page, 'Continue').click();
  await expect(card).toContainText('Let this bot run?');
  await inspect(page, 'bots-card');
  for (const name of ['Approve', 'Run now']) await button(page, name).click();
  await expect(card).toContainText('They say: Open at nine');
  await button(page, 'Approve').click();
  await expect(page.getByText('Done', { exact: true })).toBeVisible();
  await inspect(page, 'bots-runs');
  server.close();
});
