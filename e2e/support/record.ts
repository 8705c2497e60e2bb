import { expect, type Page } from '@playwright/test';
import { SITE_PATH } from '../../test/support/static-site.ts';
import { button, field, PASSPHRASE } from './fixtures.ts';

export const LOCATION = 'GPS 51.5N 0.1W';

/** Opens the app from a static site, and makes a vault in the browser. */
export async function beginAlone(page: Page, site) {
  await page.goto(site.origin + SITE_PATH);
  for (const name of ['Passphrase', 'Repeat passphrase']) await field(page, name).fill(PASSPHRASE);
  await button(page, 'Create').click();
  await expect(field(page, 'Note')).toBeVisible();
}

/** A JPEG with a made-up location in an Exif segment. */
export async function photoOf(page: Page) {
  const jpeg = await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 300, height: 200 } });
  const exif = Buffer.from(`Exif\0\0${LOCATION}`);
  const buffer = Buffer.concat([
    jpeg.subarray(0, 2),
    Buffer.of(0xff, 0xe1, 0, exif.length + 2),
    exif,
    jpeg.subarray(2),
  ]);
  return { name: 'Message from Ana.jpg', mimeType: 'image/jpeg', buffer };
}

export async function choose(page: Page, opener: string, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, opener).click()]);
  await chooser.setFiles(files);
}

export async function downloadTo(page: Page, path: string) {
  await field(page, 'Passphrase').fill(PASSPHRASE);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  await download.saveAs(path);
  return path;
}
