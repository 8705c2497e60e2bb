import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ar } from '../apps/pwa/src/locales/ar.ts';
import { en } from '../apps/pwa/src/locales/en.ts';
import { LocalServer } from '../test/support/local-server.ts';
import { SITE_PATH } from '../test/support/static-site.ts';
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
} from './support/fixtures.ts';
import { choose, downloadTo, LOCATION, photoOf } from './support/record.ts';
import { BACKUP, openSetting } from './support/safety.ts';
import { SAMPLE } from './support/sample.ts';

test('details, notebooks, revisions, imports, and every kind of export', async ({ page, sayso }) => {
  await begin(page, sayso);
  await field(page, 'Note').fill('=He took the keys');
  await button(page, 'Details').click();
  const details = {
    'Day it happened': '2026-04-05',
    Place: 'Home',
    'Report number': '00123',
    Tags: 'keys, Car',
    Notebook: 'Log',
  };
  for (const [name, value] of Object.entries(details)) await field(page, name).fill(value);
  const photo = await photoOf(page);
  await choose(page, 'Attach', [
    photo,
    { name: 'song.exe', mimeType: 'application/x-msdownload', buffer: Buffer.from('x') },
  ]);
  await expect(page.getByText('song.exe was not attached')).toBeVisible();
  await inspect(page, 'details');
  await button(page, 'Save').click();

  await openSetting(page, 'Import');
  const text = (name, buffer) => ({ name, mimeType: 'text/plain', buffer });
  await choose(page, 'Choose files', [
    text('a.md', Buffer.from('\uFEFF# Café\r\nImported')),
    text('b.txt', Buffer.from('Café', 'latin1')),
    { name: 'c.wav', mimeType: 'audio/wav', buffer: readFileSync('apps/pwa/public/sample.wav') },
  ]);
  await expect(page.locator('dd')).toHaveText(['Saved', /not UTF-8/, 'Saved']);
  await inspect(page, 'import');
  await button(page, 'New').click();
  await button(page, 'Filter').click();
  await field(page, 'Order').selectOption('happened');
  await expect(page.getByRole('listitem')).toHaveText([
    SAMPLE.whole,
    /# Café Imported/,
    /Happened Apr 5, 2026/,
  ]);
  await inspect(page, 'timeline');
  await button(page, 'Log').click();
  await saveNote(page, 'Also in the log');
  await expect(page.getByRole('listitem')).toHaveText([/Also in the log/, /took the keys/]);

  await row(page, 'took the keys').click();
  await button(page, 'Edit').click();
  await field(page, 'Note').fill('A worse version');
  await button(page, 'Save').click();
  await page.getByText('Earlier versions').click();
  await button(page, 'Restore').click();
  await expect(page.getByRole('article')).toContainText(/took the keys.*Message from Ana.*00123/s);

  async function exported(format, name, setUp = async () => undefined) {
    await row(page, 'took the keys').click();
    await button(page, 'Export').click();
    await field(page, 'As').selectOption(format);
    await setUp();
    await button(page, 'Preview').click();
    if (name.endsWith('.age'))
      for (const each of ['Passphrase of the bundle', 'Repeat passphrase'])
        await field(page, each).fill(BACKUP);
    return readFileSync(await downloadTo(page, join(sayso.scratch, name)));
  }
  expect((await exported('csv', 'a.csv')).toString()).toContain(`"'00123","'=He took the keys"`);
  expect((await exported('markdown', 'a.md')).toString()).toContain('- **Place:** Home');
  const unseal = () => field(page, 'Seal it with a passphrase').uncheck();
  expect((await exported('bundle', 'a.zip', unseal)).includes(photo.buffer)).toBe(true);
  const stripped = await exported('bundle', 'b.zip', () =>
    unseal().then(() => field(page, 'Remove locations from photos').check()),
  );
  expect([LOCATION, '"isOriginal": false', 'JFIF'].map((each) => stripped.includes(each))).toEqual([
    false,
    true,
    true,
  ]);
  expect((await exported('bundle', 'c.age')).includes('took the keys')).toBe(false);
  await inspect(page, 'exported');
  const key = await page.locator('code').innerText();
  expect((await sayso.run(['verify', join(sayso.scratch, 'a.zip'), '--key', key])).code).toBe(0);

  await openSetting(page, 'Check a bundle');
  await choose(page, 'Choose the bundle', join(sayso.scratch, 'c.age'));
  await field(page, 'Passphrase of the bundle').fill(BACKUP);
  await button(page, 'Check').click();
  await expect(page.getByText(key)).toBeVisible();
  await choose(
    page,
    'Choose the bundle',
    text('b.zip', Buffer.from(stripped.toString('latin1').replace('the keys', 'the cake'), 'latin1')),
  );
  await expect(page.getByText('Do not rely on this bundle')).toBeVisible();
  await inspect(page, 'check');
  await button(page, 'Activity').click();
  await expect(row(page, 'Entries exported')).toHaveCount(5);
});

test('another language is dictated through a speech server, after a disclosure', async ({ page, sayso }) => {
  const server = await new LocalServer((_seen, response) => response.end('{"text":"Llegó tarde."}')).listen();
  await plugInPasskey(page);
  await page.goto((await (await sayso.init()).start()).origin);
  await unlockAndEnrol(page);
  for (const name of ['Settings', 'Set up a speech server']) await button(page, name).click();
  await field(page, 'Address').fill(server.origin);
  for (const name of ['Continue', 'Approve']) await button(page, name).click();
  await expect(button(page, 'Remove speech server')).toBeVisible();
  for (const name of ['Back', 'Other language']) await button(page, name).click();
  await expect(page.getByRole('dialog')).toContainText('Unverified');
  await inspect(page, 'speech-server');
  await button(page, 'Approve').click();
  await expect(page.getByText('118 s left')).toBeVisible();
  await button(page, 'Stop').click();
  await expect(field(page, 'Note')).toHaveValue('Llegó tarde.');
  server.close();
});

for (const [locale, t] of [
  ['en-GB', en],
  ['ar-EG', ar],
]) {
  test.describe(locale, () => {
    // A 1280 px window at 200%.
    test.use({ locale, viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 });

    test('every screen by keyboard alone, at 200% zoom', async ({ page, site }) => {
      test.setTimeout(180_000);
      async function reach(target) {
        await expect(target).toBeVisible();
        for (
          let presses = 0;
          !(await target.evaluate((element) => element === document.activeElement));
          presses++
        ) {
          expect(presses).toBeLessThan(60);
          await page.keyboard.press('Tab');
        }
        await expect(target).toBeInViewport();
      }
      const press = (name) =>
        reach(page.getByRole('button', { name, exact: typeof name === 'string' })).then(() =>
          page.keyboard.press('Enter'),
        );
      const type = (name, text) => reach(field(page, name)).then(() => page.keyboard.type(text));
      const look = (name) => inspect(page, `${locale}-${name}`, [{ width: 640, height: 400 }]);

      await page.goto(site.origin + SITE_PATH);
      for (const name of [t.passphrase.label, t.passphrase.repeat]) await type(name, PASSPHRASE);
      await expect(page.locator('html')).toHaveAttribute('dir', t === ar ? 'rtl' : 'ltr');
      await expect(page.getByText(t.language.machineTranslated)).toHaveCount(t === ar ? 1 : 0);
      await look('welcome');
      await press(t.firstRun.create);
      await expect(page.getByText(t.editor.hint)).toBeVisible();
      await type(t.editor.label, t.duress.prompts[0]);
      await press(t.details.title);
      await type(t.details.place, t.filesCover.home);
      await look('details');
      await press(t.details.saveAll);
      await press(t.filters.title);
      await look('home');
      await press(new RegExp(t.duress.prompts[0]));
      await look('note');
      await press(t.exporting.one);
      await look('export');
      await press(t.exporting.preview);
      await look('preview');
      await press(t.header.settings);
      await look('settings');
      for (const topic of [
        'hiding',
        'disguise',
        'backup',
        'travel',
        'duress',
        'panic',
        'importing',
        'check',
      ]) {
        await press(new RegExp(`^${t[topic].title}`));
        await expect(page.getByRole('heading', { level: 2, name: t[topic].title })).toBeVisible();
        await look(topic);
        await press(t.back);
      }
      await press(t.header.hide);
      await look('unlock');
    });
  });
}
