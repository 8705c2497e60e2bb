import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { PASSPHRASE, type Sayso } from '../test/support/sayso.ts';
import { plugInPasskey, press, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import { launchBrowser, timeInPage } from './browser.ts';
import { ms, plainRow, timed, underRow, type Row } from './report.ts';
import { anyText, seed } from './seed.ts';
import { using } from './host.ts';

const ROUNDS = 5;
const FILES = 100;

/** What is pressed, and the words that show when it has been answered. */
type Step = [name: string, target: Locator, shown: string, selector?: string];

function stepsOf(page: Page): Step[] {
  const button = (name: string): Locator => page.getByRole('button', { name, exact: true });
  const settings: Step = ['Settings', button('Settings'), 'Lock when idle for'];
  const inSettings = (title: string, shown: string): Step[] => [
    settings,
    [title, page.getByRole('main').getByRole('button', { name: new RegExp(`^${title}`) }), shown],
  ];
  const note: Step = ['Open a note', page.locator('.browser li button').first(), 'Recorded'];
  return [
    note,
    ['Edit', button('Edit'), 'Day it happened'],
    note,
    ['Export', page.locator('.open').getByRole('button', { name: 'Export' }), 'Hide names'],
    ['Preview', button('Preview'), 'Record of events'],
    note,
    ['Delete', button('Delete'), 'Delete this note?', 'body'],
    ['Confirm deleting', page.getByRole('dialog').getByRole('button', { name: 'Delete' }), 'Undo', 'main'],
    ['Undo', button('Undo'), 'Recorded'],
    ['Activity', button('Activity'), 'First passkey added'],
    ...inSettings('Backup', 'Backup passphrase'),
    ...inSettings('Disguise', 'Window title'),
    ...inSettings('Second passphrase', 'Good to know'),
    ...inSettings('Import', 'Text and audio files'),
    ...inSettings('Assistant', 'No model is set up'),
    ...inSettings('Connectors', 'Add a built-in one'),
    ...inSettings('Bots', 'A bot runs'),
    ...inSettings('Agents', 'A working day'),
    ['New note', button('New'), 'Try a sample'],
  ];
}

async function benchBulk(page: Page, sayso: Sayso, notes: string): Promise<Row[]> {
  const files = Array.from({ length: FILES }, (_, index) => join(sayso.scratch, `${index}.md`));
  for (const file of files) writeFileSync(file, anyText());
  await press(page, 'Settings');
  await page.getByRole('button', { name: /^Import/ }).click();
  const imported = await timed(async () => {
    await page.locator('input[type=file]').first().setInputFiles(files);
    await page
      .locator('dd', { hasText: 'Saved' })
      .nth(FILES - 1)
      .waitFor();
  });
  for (const name of ['New', 'Print or export', 'Choose all', 'Continue']) await press(page, name);
  await page.getByLabel('As', { exact: true }).selectOption('csv');
  const previewed = await timeInPage(
    page,
    { event: 'click', selector: '.open', text: 'will not be encrypted' },
    () => press(page, 'Preview'),
  );
  await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
  const exported = await timed(() => Promise.all([page.waitForEvent('download'), press(page, 'Download')]));
  return [
    plainRow(
      `${notes}: import ${FILES} text files; preview all; export all as CSV`,
      [imported, previewed, exported].map(ms).join('; '),
    ),
  ];
}

async function benchWith(count: number, page: Page, sayso: Sayso): Promise<Row[]> {
  await seed(sayso.folder, count);
  await plugInPasskey(page);
  await page.goto((await sayso.start()).origin);
  await unlockAndEnrol(page);
  await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
  const times = new Map<string, number[]>();
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, target, text, selector = '.open'] of stepsOf(page))
      times
        .getOrInsert(name, [])
        .push(await timeInPage(page, { event: 'click', selector, text }, () => target.click()));
  const notes = `${count.toLocaleString('en')} notes`;
  return [
    ...[...times].map(([name, samples]) => underRow(`${notes}: ${name}`, samples, 100)),
    ...(await benchBulk(page, sayso, notes)),
  ];
}

/** Each screen, from the press to its words. The first press of each also loads its script. */
export async function benchScreens(): Promise<Row[]> {
  const browser = await launchBrowser();
  try {
    const rows = [];
    for (const count of [10, 9000]) {
      const page = await browser.newPage();
      rows.push(...(await using((sayso) => benchWith(count, page, sayso))));
      await page.close();
    }
    return rows;
  } finally {
    await browser.close();
  }
}
