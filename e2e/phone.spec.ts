// The app from a static site, with no host.
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { filesHolding } from '../test/support/files.ts';
import { SITE_PATH } from '../test/support/static-site.ts';
import {
  button,
  expect,
  expectNothingAmiss,
  field,
  inspect,
  PASSPHRASE,
  PHONE,
  row,
  saveNote,
  test,
  unlock,
  watch,
} from './support/fixtures.ts';
import { beginAlone, choose, photoOf } from './support/record.ts';
import { BACKUP, backUp, everythingIn, openSetting, restore, SECOND, setHidden } from './support/safety.ts';
import { SAMPLE } from './support/sample.ts';

test('offline on a phone: dictate, hide, add a screenshot, open the decoy, print, back up, and restore on a host', async ({
  sayso,
  site,
  launchOptions,
}) => {
  test.setTimeout(240_000);
  const profile = join(sayso.scratch, 'profile');
  const context = await chromium.launchPersistentContext(profile, {
    ...launchOptions,
    viewport: PHONE,
    hasTouch: true,
    isMobile: true,
    permissions: ['microphone'],
  });
  const seen = watch(context);
  const page = await context.newPage();
  const tap = (name) => button(page, name).tap();
  await page.addInitScript(() => (window.print = () => (globalThis.printed = true)));
  await beginAlone(page, site);
  expect(await (await context.newCDPSession(page)).send('Page.getInstallabilityErrors')).toEqual({
    installabilityErrors: [],
  });
  expect(
    await page.evaluate(() =>
      fetch('data:,x').then(
        () => 'allowed',
        () => 'refused',
      ),
    ),
  ).toBe('refused');
  seen.faults.length = 0;
  await expect(page.getByText('Getting speech ready')).toBeHidden();
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.close();
  await page.reload();
  await unlock(page);
  await expect(button(page, 'Activity')).toBeHidden();

  await tap('Details');
  await field(page, 'Keep the recording').check();
  await field(page, 'People').fill('Ana Ruiz');
  await tap('Record');
  await expect.poll(() => everythingIn(page), { intervals: [100] }).toMatch(SAMPLE.any);
  await setHidden(page, true);
  await setHidden(page, false);
  await tap('Hide');
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.any);
  await choose(page, 'Attach', await photoOf(page));
  await expect(page.getByText('Message from Ana.jpg')).toBeVisible();
  await tap('Save');
  await expect(page.getByText('1 note only in this browser')).toBeVisible();
  await inspect(page, 'phone-home');
  await row(page, SAMPLE.any).tap();
  await tap('Listen');
  await page.locator('audio').evaluate((audio) => audio.play());
  await expect.poll(() => page.locator('audio').evaluate((audio) => audio.currentTime)).toBeGreaterThan(0.5);
  await page.getByText('Earlier versions').tap();
  await expect(page.getByText('As the machine heard it')).toBeVisible();
  await inspect(page, 'phone-note');
  await tap('Back');
  for (const day of ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Not for them'])
    await saveNote(page, `${day}: Ana saw the marigold van outside.`);

  await openSetting(page, 'Second passphrase');
  await page.getByLabel('Or type').fill('replace');
  await tap('Continue');
  await field(page, 'A shopping list').fill('Eggs');
  await tap('Continue');
  await field(page, 'Current passphrase').fill(PASSPHRASE);
  for (const name of ['Second passphrase', 'Repeat passphrase']) await field(page, name).fill(SECOND);
  await tap('Set it up');
  await tap('Lock and try it');
  await unlock(page, SECOND);
  await expect(page.getByRole('listitem')).toHaveText([/Eggs/]);
  await tap('Lock');
  await unlock(page);

  await tap('Print or export');
  await tap('Choose all');
  await expect(page.getByText('6 chosen')).toBeVisible();
  await row(page, 'Not for them').tap();
  await inspect(page, 'phone-choose');
  await tap('Continue');
  await field(page, 'Hide names').check();
  await inspect(page, 'phone-export');
  await tap('Preview');
  await expect(page.getByText('This will not be encrypted')).toBeVisible();
  await inspect(page, 'phone-preview');
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await tap('Print');
  await page.waitForFunction(() => globalThis.printed);
  await page.emulateMedia({ media: 'print' });
  const paper = await page.locator('body').innerText();
  expect(paper).toMatch(/^Record of events.*Entry 5.*Thursday: \[Person 1\] saw/s);
  expect(paper).not.toMatch(/Ana|Not for them|Entry 6|Hide/);
  if (process.env.SAYSO_SHOTS) await page.pdf({ path: join(process.env.SAYSO_SHOTS, 'printed.pdf') });
  await page.emulateMedia({ media: 'screen' });

  await openSetting(page, 'Backup');
  const file = await backUp(page, join(sayso.scratch, 'phone.age'));
  await expect(page.getByText('The backup opens')).toBeVisible();
  await page.goto((await sayso.start()).link);
  await restore(page, file);
  await unlock(page);
  await field(page, 'Search').fill('ruiz');
  await row(page, SAMPLE.any).tap();
  await tap('Show');
  await expect
    .poll(() =>
      page
        .getByRole('article')
        .locator('img')
        .evaluate((image) => image.naturalWidth),
    )
    .toBe(300);
  await context.close();
  expectNothingAmiss(seen, sayso, site);
  for (const words of ['marigold van', 'Ana Ruiz', PASSPHRASE])
    expect(filesHolding(profile, words), words).toEqual([]);
});

test('a host’s backup restores in a browser, where two tabs, a full quota and a wipe all behave', async ({
  page,
  context,
  sayso,
  site,
}) => {
  await page.goto((await (await sayso.init()).start()).origin);
  await unlock(page);
  await choose(page, 'Attach', await photoOf(page));
  await saveNote(page, 'From the laptop');
  await button(page, 'Lock').click();
  const file = join(sayso.scratch, 'host.age');
  await expect
    .poll(async () => (await sayso.run(['backup', '--to', file], `${PASSPHRASE}\n${BACKUP}\n`)).code)
    .toBe(0);

  await page.goto(site.origin + SITE_PATH);
  await restore(page, file);
  await unlock(page);
  await field(page, 'Note').fill('Half written');
  const second = await context.newPage();
  await second.goto(site.origin + SITE_PATH);
  await unlock(second);
  await expect(button(page, 'Unlock')).toBeVisible();
  await expect(field(second, 'Note')).toHaveValue('Half written');

  const devtools = await context.newCDPSession(second);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize: 1 });
  // The browser goes on trusting its last estimate of free space for a while.
  await expect(async () => {
    await field(second, 'Note').fill('Half written, and more');
    await button(second, 'Save').click();
    await expect(second.getByText(/no more room|cannot be stored/)).toBeVisible({ timeout: 1000 });
  }).toPass({ timeout: 60_000 });
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: site.origin });
  await expect(async () => {
    await button(second, 'Save').click({ force: true });
    await expect(field(second, 'Note')).toHaveValue('', { timeout: 1000 });
  }).toPass();
  // Each try above that still had room saved a note, so this one may be far down the list.
  await field(second, 'Search').fill('laptop');
  await expect(row(second, 'From the laptop')).toBeVisible();

  await openSetting(second, 'Panic wipe');
  for (const name of ['Turn on', 'Go on without one']) await button(second, name).click();
  await field(second, 'Passphrase').fill(PASSPHRASE);
  await button(second, 'Turn on').click();
  await button(page, 'Notes').click({ clickCount: 3 });
  for (const each of [page, second]) await expect(button(each, 'Create')).toBeVisible();
  await second.close();

  await beginAlone(page, site);
  await saveNote(page, 'From the phone');
  await openSetting(page, 'Import');
  await choose(page, 'Choose the file', file);
  await field(page, 'Backup passphrase').fill(BACKUP);
  await field(page, 'Passphrase that unlocks those notes').fill(PASSPHRASE);
  for (const outcome of ['Added or updated: 1.', 'Already here: 1.']) {
    await button(page, 'Add the notes').click();
    await expect(page.getByText(outcome)).toBeVisible();
  }
  await expect(page.getByRole('listitem')).toHaveText([/From the phone/, /From the laptop/]);
  await row(page, 'From the laptop').click();
  await button(page, 'Show').click();
  await expect(page.getByRole('article').locator('img')).toBeVisible();
});
