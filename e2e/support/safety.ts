import { expect, type Page } from '@playwright/test';
import { button, field, PASSPHRASE } from './fixtures.ts';

export const SECOND = 'quiet second words here';
export const BACKUP = 'some backup words here';

export async function openSetting(page: Page, topic: string) {
  await button(page, 'Settings').click();
  await page
    .getByRole('main')
    .getByRole('button', { name: new RegExp(`^${topic}`) })
    .click();
}

/** Makes a backup and proves it. Returns the file. */
export async function backUp(page: Page, path: string) {
  await field(page, 'Passphrase').fill(PASSPHRASE);
  for (const name of ['Backup passphrase', 'Repeat passphrase']) await field(page, name).fill(BACKUP);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Make backup').click()]);
  await download.saveAs(path);
  await expect(button(page, 'Check the file')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(path);
  return path;
}

export async function restore(page: Page, path: string, passphrase = BACKUP) {
  if (!(await field(page, 'Backup passphrase').isVisible())) await page.getByText('Restore a backup').click();
  await page.locator('input[type=file]').setInputFiles(path);
  await field(page, 'Backup passphrase').fill(passphrase);
  await button(page, 'Restore').click();
}

/** Everything that the browser keeps for the page's origin. It is undefined while the page is loading. */
export function keptBy(page: Page) {
  return page
    .evaluate(async () => [
      ...(await indexedDB.databases()).map(({ name }) => `database ${name}`),
      ...(await caches.keys()).map((name) => `cache ${name}`),
      ...(await navigator.serviceWorker.getRegistrations()).map(() => 'service worker'),
    ])
    .catch(() => undefined);
}

export function setHidden(page: Page, isHidden: boolean) {
  return page.evaluate(
    (value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
    isHidden ? 'hidden' : 'visible',
  );
}

/** The page's markup, and what its fields hold. */
export function everythingIn(page: Page) {
  return page.evaluate(
    () =>
      document.documentElement.outerHTML +
      [...document.querySelectorAll('input, textarea')].map(({ value }) => value).join(),
  );
}
