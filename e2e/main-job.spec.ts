import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { filesHolding } from '../test/support/files.ts';
import {
  button,
  expect,
  expectNothingAmiss,
  field,
  PASSPHRASE,
  row,
  test,
  unlock,
  watch,
  watchMicrophone,
} from './support/fixtures.ts';
import { SAMPLE } from './support/sample.ts';

test('speak a note, correct it, save it, restart the host and find it, leaving no trace', async ({
  sayso,
  launchOptions,
}) => {
  const profile = join(sayso.scratch, 'profile');
  const context = await chromium.launchPersistentContext(profile, {
    ...launchOptions,
    permissions: ['microphone'],
  });
  const seen = watch(context);
  const page = await context.newPage();
  const microphone = await watchMicrophone(page);
  let bytesSent = 0;
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => (bytesSent += payload.length)));
  context.on('request', (request) => (bytesSent += request.postDataBuffer()?.length ?? 0));

  await page.goto((await sayso.start()).link);
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await field(page, 'Repeat passphrase').fill(PASSPHRASE);
  await button(page, 'Create').click();
  await expect(field(page, 'Note')).toBeVisible();
  expect([page.url(), await page.title()]).toEqual([`${sayso.origin}/`, 'Notes']);
  expect(await microphone()).toEqual({ asked: 0, live: 0 });

  await button(page, 'Record').click();
  await expect(page.getByRole('status').filter({ hasText: 'Recording' })).toBeVisible();
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.whole, { timeout: 40_000 });
  const heard = await field(page, 'Note').inputValue();
  await button(page, 'Stop').click();
  await expect.poll(microphone).toEqual({ asked: 1, live: 0 });
  await expect(page.getByText('Machine-heard')).toBeVisible();
  // A tenth of a second of the recording would be more than this.
  expect(bytesSent).toBeLessThan(6400);

  await field(page, 'Note').press('Control+End');
  await field(page, 'Note').pressSequentially(' Marigold too.');
  await button(page, 'Save').click();
  await expect(row(page, 'Marigold too.')).toBeVisible();

  // Text typed while the host is down is the one thing that the browser stores.
  await sayso.stop('SIGKILL');
  await field(page, 'Note').fill('Periwinkle, while it was stopped.');
  await expect(page.getByText('Kept sealed in this browser', { exact: true })).toBeVisible();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Notes is not running' })).toBeVisible();

  await sayso.start();
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue('Periwinkle, while it was stopped.');
  await field(page, 'Search').fill('marigold');
  await row(page, 'Marigold').click();
  await expect(page.getByRole('article')).toContainText(SAMPLE.whole);

  const devtools = await context.newCDPSession(page);
  expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  expect(
    await page.evaluate(() => [
      crossOriginIsolated,
      localStorage.length,
      sessionStorage.length,
      document.cookie,
    ]),
  ).toEqual([true, 0, 0, '']);
  await context.close();

  expectNothingAmiss(seen, sayso);
  expect(seen.urls.some((url) => url.includes('/models/'))).toBe(true);
  // The first is a control: the search does see what the browser stores.
  expect(filesHolding(profile, 'hideShortcut')).not.toEqual([]);
  for (const words of ['Marigold too', 'Periwinkle, while', heard.slice(0, 24), PASSPHRASE]) {
    expect(filesHolding(sayso.scratch, words), words).toEqual([]);
    expect(sayso.log).not.toContain(words);
  }
});
