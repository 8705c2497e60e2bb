import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { plugInPasskey, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import {
  begin,
  button,
  expect,
  field,
  inspect,
  PASSPHRASE,
  row,
  saveNote,
  test,
  unlock,
  watchMicrophone,
} from './support/fixtures.ts';
import { backUp, everythingIn, keptBy, openSetting, restore, SECOND, setHidden } from './support/safety.ts';
import { SAMPLE } from './support/sample.ts';

const SET_UP_LINK = 'Open the set-up link';

test('every way to hide clears every window at once, and loses nothing', async ({ page, context, sayso }) => {
  const microphone = await watchMicrophone(page);
  await begin(page, sayso);
  await saveNote(page, 'Private words');
  const other = await context.newPage();
  await other.goto(sayso.origin);
  await unlock(other);

  await button(page, 'Record').click();
  await expect.poll(() => everythingIn(page), { intervals: [100] }).toMatch(SAMPLE.any);
  const textAfter = await button(page, 'Hide').evaluate((hide) => (hide.click(), document.body.innerText));
  expect(textAfter).not.toMatch(/Private|Recording/);
  expect((await microphone()).live).toBe(0);
  await expect(button(other, 'Unlock')).toBeVisible();
  for (const each of [page, other]) expect(await everythingIn(each)).not.toMatch(/Private|water|bread/i);
  await other.close();
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.any);

  const ways = [
    () => page.keyboard.press('Control+Shift+H'),
    async () => {
      for (let press = 0; press < 3; press++) await page.keyboard.press('Shift');
    },
    () => sayso.run(['hide']),
    async () => {
      await row(page, 'Private words').click();
      await button(page, 'Delete').click();
      await button(page, 'Hide').click();
    },
    async () => {
      await openSetting(page, 'Quick exit');
      await field(page, 'Shortcut').press('Alt+J');
      await expect(field(page, 'Shortcut')).toHaveValue('Alt+J');
      await inspect(page, 'hiding');
      await page.keyboard.press('Alt+J');
    },
    async () => {
      await sayso.stop('SIGKILL');
      await sayso.run(['hide']);
      await expect(field(page, 'Note')).toBeHidden();
      await sayso.start();
    },
  ];
  for (const [index, hide] of ways.entries()) {
    await field(page, 'Note').fill(`Private ${index} `);
    for (const key of ['Shift+A', 'Shift+B', 'Shift+C']) await page.keyboard.press(key);
    await hide();
    await expect(button(page, 'Unlock')).toBeVisible();
    expect(await everythingIn(page)).not.toContain('Private');
    await unlock(page);
    await expect(field(page, 'Note')).toHaveValue(`Private ${index} ABC`);
  }

  await field(page, 'Note').focus();
  await setHidden(page, true);
  expect(await page.locator('.veil').boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  await setHidden(page, false);
  await expect(page.locator('.veil')).toHaveCount(0);
  await expect(field(page, 'Note')).toBeFocused();
});

test('a disguise is chosen before installing, works, and outlasts the host', async ({ page, sayso }) => {
  const titles = new Set();
  const head = () =>
    page.evaluate(async () => ({
      title: document.title,
      icon: document.querySelector('link[rel=icon]').getAttribute('href'),
      name: (await (await fetch(document.querySelector('link[rel=manifest]').href)).json()).name,
    }));
  await page.goto((await sayso.start()).link);
  await page.getByText('Choose how it looks').click();
  await page.getByLabel('Calculator').check();
  await expect.poll(head).toEqual({ title: 'Calculator', icon: 'icons/calculator.svg', name: 'Calculator' });
  await inspect(page, 'first-run-disguise');
  for (const name of ['Passphrase', 'Repeat passphrase']) await field(page, name).fill(PASSPHRASE);
  await button(page, 'Create').click();
  await saveNote(page, 'Private words');
  await inspect(page, 'calculator-home');
  await button(page, 'Hide').click();
  await page.keyboard.type('12+3*4=');
  await expect(page.getByRole('status')).toHaveText('24');
  expect(await everythingIn(page)).not.toMatch(/Private|Notes|Passphrase|Sayso/);
  await inspect(page, 'calculator');

  await page.evaluate(() => navigator.serviceWorker.ready);
  await sayso.stop();
  await page.exposeFunction('sawTitle', (title) => titles.add(title));
  await page.addInitScript(() =>
    new MutationObserver(() => document.title && globalThis.sawTitle(document.title)).observe(document, {
      subtree: true,
      childList: true,
    }),
  );
  await page.reload();
  for (const name of ['Minus', 'Minus', 'Minus', 'Equals']) await button(page, name).click();
  await expect(page.getByText('is not running')).toBeVisible();
  expect([...titles]).toEqual(['Calculator']);
  await sayso.start();
  await unlock(page);

  await openSetting(page, 'Disguise');
  await page.getByLabel('Files').check();
  await expect(page).toHaveTitle('Files');
  await field(page, 'Window title').fill('<b>Tax</b> 2026');
  await button(page, 'Apply').click();
  await expect.poll(head).toEqual({ title: '<b>Tax</b> 2026', icon: 'icons/files.svg', name: 'Files' });
  await inspect(page, 'disguise');
  await button(page, 'Lock').click();
  await inspect(page, 'files');
  await page.getByRole('button', { name: /^Recipes/ }).click();
  await expect(row(page, 'Lentil soup')).toBeVisible();
  await inspect(page, 'files-folder');
  await field(page, 'Search files').fill('…');
  await page.keyboard.press('Enter');
  await sayso.run(['disguise', 'sayso']);
  await expect(page).toHaveTitle('Sayso');
  await inspect(page, 'sayso-unlock');
  await unlock(page);
});

test('the guided flow makes a decoy that looks the same and approves with the same passkey', async ({
  page,
  sayso,
}) => {
  await (await sayso.init()).start();
  await plugInPasskey(page);
  await page.goto(sayso.origin);
  await unlockAndEnrol(page);
  await saveNote(page, 'Private words');
  await button(page, 'Settings').click();
  await expect(page.getByText('1 note is in no backup')).toBeVisible();
  await inspect(page, 'settings-safety');
  await page.getByRole('button', { name: /^Second passphrase/ }).click();
  const firstStep = await page.locator('.pane').innerText();
  await button(page, 'Continue').click();
  await expect(page.getByText('Make a backup, or type')).toBeVisible();
  await inspect(page, 'duress-warning');
  await page.getByLabel('Or type').fill('Replace ');
  await button(page, 'Continue').click();
  await field(page, 'A shopping list').fill('Eggs and rice');
  await inspect(page, 'duress-notes');
  await button(page, 'Continue').click();
  await field(page, 'Current passphrase').fill(PASSPHRASE);
  for (const name of ['Second passphrase', 'Repeat passphrase']) await field(page, name).fill(SECOND);
  await button(page, 'Set it up').click();
  await button(page, 'Lock and try it').click();

  await unlock(page, SECOND);
  await expect(page.getByRole('listitem')).toHaveText([/Eggs and rice/]);
  const [{ stdout }] = await Promise.all([
    sayso.run(['run', '--', 'echo', 'ran']),
    button(page, 'Approve').click(),
  ]);
  expect(stdout).toBe('ran\n');
  await openSetting(page, 'Second passphrase');
  await expect(page.locator('.pane')).toHaveText(firstStep, { useInnerText: true });
  await button(page, 'Lock').click();
  await unlock(page);
  await expect(page.getByRole('listitem')).toHaveText([/Private words/]);
});

test('the gesture does nothing until armed, says when it failed, and then clears every window', async ({
  page,
  context,
  sayso,
}) => {
  const tap = (on, clickCount, delay = 0) => on.locator('header img').click({ clickCount, delay });
  await begin(page, sayso);
  await saveNote(page, 'Private words');
  await tap(page, 5);
  await openSetting(page, 'Panic wipe');
  await field(page, 'Number of taps').selectOption('4');
  await button(page, 'Practice').click({ clickCount: 4 });
  await expect(page.getByText('Nothing was erased')).toBeVisible();
  await button(page, 'Turn on').click();
  await expect(button(page, 'Make a backup first')).toBeVisible();
  await inspect(page, 'panic');
  await button(page, 'Go on without one').click();
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await button(page, 'Turn on').click();
  await expect(page.getByText('On: 4 quick taps')).toBeVisible();
  await tap(page, 3);
  await page.waitForTimeout(800);
  await tap(page, 3);

  await sayso.stop();
  await page.waitForTimeout(800);
  await tap(page, 4);
  await expect(page.getByText('That did not finish')).toBeVisible();
  await sayso.start();
  await unlock(page);
  await expect(row(page, 'Private words')).toBeVisible();
  await field(page, 'Note').fill('Last words');
  const locked = await context.newPage();
  await locked.goto(sayso.origin);
  await expect
    .poll(() => keptBy(locked))
    .toEqual(expect.arrayContaining(['database notes', 'cache models', 'service worker']));
  await page.evaluate(() => (globalThis.before = true));
  await tap(locked, 4);
  for (const each of [locked, page]) {
    await expect(each.getByText(SET_UP_LINK)).toBeVisible();
    await expect.poll(() => keptBy(each)).toEqual([]);
  }
  expect(await page.evaluate(() => globalThis.before)).toBeUndefined();
  expect(readdirSync(sayso.folder)).toEqual([]);
});

test('sayso panic clears a window whose host is hung, and a closed one when it next opens', async ({
  page,
  browser,
  sayso,
}) => {
  await begin(page, sayso);
  await field(page, 'Note').fill('Private words');
  const elsewhere = await browser.newContext();
  const closed = await elsewhere.newPage();
  await closed.goto(sayso.origin);
  await expect.poll(() => keptBy(closed)).toContain('database notes');
  await closed.evaluate(async () => (await caches.open('from before'), navigator.serviceWorker.ready));
  await closed.close();

  sayso.host.kill('SIGSTOP');
  await sayso.run(['panic']);
  await expect(field(page, 'Note')).toBeHidden();
  const devtools = await page.context().newCDPSession(page);
  await expect
    .poll(async () =>
      (await devtools.send('Storage.getUsageAndQuota', { origin: sayso.origin })).usageBreakdown.filter(
        ({ usage }) => usage > 0,
      ),
    )
    .toEqual([]);

  await (await sayso.init()).start();
  const reopened = await elsewhere.newPage();
  await reopened.goto(sayso.origin);
  await expect.poll(async () => (await keptBy(reopened))?.includes('cache from before')).toBe(false);
  await elsewhere.close();
});

test('travel in the app: back up, prove, wipe, and restore from the welcome screen', async ({
  page,
  sayso,
}) => {
  await begin(page, sayso);
  await saveNote(page, 'Private words');
  await openSetting(page, 'Travel');
  await inspect(page, 'travel');
  await expect(button(page, 'Erase this device')).toBeHidden();
  const file = await backUp(page, join(sayso.scratch, 'trip.age'));
  await expect(page.getByText('No notes are waiting')).toBeVisible();
  await button(page, 'Erase this device').click();
  await inspect(page, 'travel-confirm');
  await button(page, 'Erase').click();
  await expect(page.getByText(SET_UP_LINK)).toBeVisible();
  expect(readdirSync(sayso.folder)).toEqual([]);

  await page.goto((await sayso.run(['start', '--no-open'])).stdout);
  await restore(page, file, 'not the right one');
  await expect(page.getByText('does not open this file')).toBeVisible();
  await inspect(page, 'restore');
  await restore(page, file);
  await unlock(page);
  await expect(row(page, 'Private words')).toBeVisible();
});

test('in ephemeral mode the browser keeps nothing, and the app says so', async ({ page, sayso }) => {
  await sayso.init();
  writeFileSync(join(sayso.folder, 'config.toml'), 'ephemeral = true');
  await page.goto((await sayso.start()).link);
  await expect(button(page, 'Keep nothing')).toBeVisible();
  await inspect(page, 'ephemeral-confirm');
  await button(page, 'Keep nothing').click();
  await expect(page.getByText('A passkey that you add here outlives')).toBeVisible();
  for (const name of ['Passphrase', 'Repeat passphrase']) await field(page, name).fill(SECOND);
  await button(page, 'Create').click();
  await button(page, 'Record').click();
  await expect.poll(() => everythingIn(page), { intervals: [100] }).toMatch(SAMPLE.any);
  await button(page, 'Hide').click();
  await expect(page.getByText('loses everything')).toBeVisible();
  await unlock(page, SECOND);
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.any);
  await expect(page.getByText('loses everything')).toBeInViewport();
  await inspect(page, 'ephemeral');
  expect(await keptBy(page)).toEqual([]);
});
