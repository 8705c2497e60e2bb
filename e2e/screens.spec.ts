import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Client, draftOf } from '../test/support/client.ts';
import {
  begin,
  button,
  expect,
  field,
  inspect,
  PASSPHRASE,
  PHONE,
  row,
  saveNote,
  test,
  unlock,
} from './support/fixtures.ts';

test.use({ viewport: PHONE });

test('the screens before the notes', async ({ page, sayso }) => {
  await page.goto((await sayso.start()).origin);
  await expect(page.getByRole('heading', { name: 'Open the set-up link' })).toBeVisible();
  await inspect(page, 'needs-link');

  await page.goto(sayso.link);
  await expect(page.getByText('There is no reset.')).toBeVisible();
  await inspect(page, 'first-run');
  await field(page, 'Passphrase').fill('password1');
  await expect(page.getByText('Very easy to guess')).toBeVisible();
  await button(page, 'Create').click();
  await expect(page.getByRole('alert')).toContainText('not the same');
  await button(page, 'Suggest one').click();
  const passphrase = await field(page, 'Passphrase').inputValue();
  expect(passphrase).toMatch(/^([a-z]+ ){5}[a-z]+$/);
  await inspect(page, 'suggestion');
  await field(page, 'Repeat passphrase').fill(passphrase);
  await button(page, 'Create').click();
  await expect(page.getByText('Nothing here yet')).toBeVisible();
  await inspect(page, 'empty');

  await button(page, 'Lock').click();
  await expect(field(page, 'Passphrase')).toBeFocused();
  await page.keyboard.type('not this one\n');
  await expect(page.getByRole('alert')).toContainText('did not work');
  await inspect(page, 'unlock');

  await page.evaluate(() => navigator.serviceWorker.ready);
  await sayso.stop();
  await page.reload();
  await page.getByText('How do I start it?').click();
  await inspect(page, 'stopped');

  truncateSync(join(sayso.folder, 'vault'), 100);
  await sayso.start();
  await expect(page.getByText('damaged or missing')).toBeVisible();
  await inspect(page, 'failed');
});

test('list, search, read, edit and delete', async ({ page, sayso }) => {
  await begin(page, sayso);
  const client = await Client.unlock(sayso);
  for (let count = 1; count <= 45; count++) await client.call('notes.save', draftOf(`Older entry ${count}`));
  const markup = '<img src=x onerror=alert(1)> stays text';
  for (const text of [
    markup,
    'Ask about the spare key and the form for the school.',
    'The appointment at the clinic moved to Thursday at ten. Bring the blue folder.',
    'The same grey car was outside the café again at about six. It left when the neighbours came home.\n\nI wrote down the number.',
  ]) {
    await saveNote(page, text);
  }
  await expect(row(page, markup)).toBeVisible();

  await button(page, 'Record').click();
  await expect(page.locator('.provisional')).toContainText(/\w/, { timeout: 60_000 });
  await inspect(page, 'recording');
  await button(page, 'Stop').click();
  await expect(button(page, 'Record')).toBeEnabled();
  await inspect(page, 'list');
  await page.locator('.scroller').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(row(page, /Older entry 1\b/)).toBeInViewport();
  expect(await page.getByRole('listitem').count()).toBeLessThan(20);

  await field(page, 'Search').fill('nothing like this');
  await expect(page.getByText('No match')).toBeVisible();
  await inspect(page, 'no-match');
  await field(page, 'Search').fill('CAFE car');
  await expect(page.getByRole('listitem')).toHaveCount(1);
  await row(page, 'grey car').click();
  await expect(page.getByRole('article')).toContainText('I wrote down the number.');
  await inspect(page, 'note');
  await page.goBack();
  await row(page, 'grey car').click();

  await button(page, 'Edit').click();
  await field(page, 'Note').fill('A change that is thrown away');
  await inspect(page, 'edit');
  await button(page, 'Discard').click();
  await button(page.getByRole('dialog'), 'Discard').click();
  await expect(page.getByRole('article')).toContainText('grey car');

  await button(page, 'Delete').click();
  await inspect(page, 'delete');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page.getByText('No match')).toBeVisible();
  await inspect(page, 'undo');
  await button(page, 'Undo').click();
  await expect(page.getByRole('article')).toContainText('grey car');
});

test('a long list fills the screen with the right rows, wherever it is scrolled to', async ({
  page,
  sayso,
}) => {
  await begin(page, sayso);
  const client = await Client.unlock(sayso);
  for (let count = 1; count <= 200; count++) await client.call('notes.save', draftOf(`Entry ${count}.`));
  await saveNote(page, 'Entry 201.');
  await page.setViewportSize({ width: 1280, height: 1200 });
  await expect(page.locator('[aria-setsize="201"]').first()).toBeVisible();
  for (const first of [150, 40, 46, 190, 1]) {
    await page.locator('.scroller ul').evaluate((list, above) => {
      list.closest('.scroller').scrollTop = list.offsetTop + (list.offsetHeight / 201) * above;
    }, first - 1);
    for (const place of [first, first + 11]) {
      await expect(page.locator(`[aria-posinset="${place}"]`)).toBeInViewport();
      await expect(page.locator(`[aria-posinset="${place}"]`)).toContainText(`Entry ${202 - place}.`);
    }
  }
});

test('settings: the idle time and the passphrase', async ({ page, sayso }) => {
  await begin(page, sayso);
  await saveNote(page, 'Under both passphrases');
  await button(page, 'Settings').click();
  await inspect(page, 'settings');
  await field(page, 'Lock when idle for').selectOption('15');
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await button(page, 'Apply').click();
  await expect(page.getByText('Changed', { exact: true })).toBeVisible();

  await button(page, 'Change passphrase').click();
  await field(page, 'Current passphrase').fill(PASSPHRASE);
  await field(page, 'New passphrase').fill('lantern ferry moss tuba');
  await field(page, 'Repeat passphrase').fill('lantern ferry moss tuba');
  await inspect(page, 'change-passphrase');
  await button(page, 'Change').click();
  await expect(page.getByText('Passphrase changed')).toBeVisible();
  await button(page, 'Lock').click();
  await unlock(page, 'lantern ferry moss tuba');
  await expect(row(page, 'Under both passphrases')).toBeVisible();
  await button(page, 'Settings').click();
  await expect(field(page, 'Lock when idle for')).toHaveValue('15');
});
