import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type BrowserContext, type Page } from '@playwright/test';
import { randomBytes } from '@sayso/crypto';
import { findChromium, QUIET_FLAGS } from '../scripts/chromium.ts';
import { PASSPHRASE, Sayso } from '../test/support/sayso.ts';
import { SITE_PATH, staticSite } from '../test/support/static-site.ts';
import { press } from '../test/support/virtual-passkey.ts';
import { timeInPage } from './browser.ts';
import { median, ms, plainRow, timed, underRow, type Row } from './report.ts';
import { anyText, seed } from './seed.ts';
import { residentOf } from './host.ts';

const FILE_BYTES = 100e6;
const LONG = { timeout: 300_000 };

async function unlock(page: Page): Promise<number> {
  await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
  return timeInPage(page, { event: 'submit', selector: 'li', text: '' }, () => press(page, 'Unlock'));
}

async function slowDown(page: Page, rate: number): Promise<void> {
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate });
}

async function timeLaunch(context: BrowserContext, url: string): Promise<number> {
  const page = await context.newPage();
  await slowDown(page, 4);
  await page.addInitScript(
    `new MutationObserver(() => { if (document.querySelector('input[type=password]')) globalThis.usableAt ??= performance.now(); }).observe(document, { subtree: true, childList: true })`,
  );
  await page.goto(url);
  await page.locator('input[type=password]').first().waitFor();
  const time = await page.evaluate('globalThis.usableAt');
  await page.close();
  return Number(time);
}

/** Flings through the list, with jumps, and returns the tasks of over 50 ms. */
function longTasksWhileScrolling(page: Page): Promise<number[]> {
  return page.evaluate(`(async () => {
    const tasks = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: 'longtask' });
    const list = document.querySelector('.scroller');
    for (let frame = 1; frame <= 600; frame++) {
      list.scrollTop = frame % 100 === 0 ? Math.random() * list.scrollHeight : list.scrollTop + 90;
      await new Promise(requestAnimationFrame);
    }
    return tasks;
  })()`);
}

/** How long it takes, and how far the resident memory of the page's process, or the host's, rises meanwhile. */
async function watching(pids: readonly number[], work: () => Promise<unknown>): Promise<string> {
  const resident = (pid: number): number => residentOf(pid) / 1000;
  const before = pids.map(resident);
  let rise = 0;
  const timer = setInterval(
    () => (rise = Math.max(rise, ...pids.map((pid, index) => resident(pid) - (before[index] ?? 0)))),
    50,
  );
  const time = await timed(work).finally(() => clearInterval(timer));
  return `${ms(time)}, +${rise.toFixed(0)} MB`;
}

async function benchFile(page: Page, sayso: Sayso, kind: string): Promise<Row[]> {
  const devtools = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await devtools?.send('SystemInfo.getProcessInfo')) ?? {};
  const pids = [
    ...processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id),
    sayso.host?.pid ?? process.pid,
  ];
  const rows = [];
  for (const times of [1, 2]) {
    const path = join(sayso.scratch, `${times}.pdf`);
    writeFileSync(path, randomBytes(times * FILE_BYTES));
    await page.getByLabel('Note', { exact: true }).fill(`Large file ${times}`);
    const saved = await watching(pids, async () => {
      await page.locator('input[type=file]').setInputFiles(path);
      const [room, chip] = [
        page.getByRole('button', { name: 'Make room' }),
        page.getByRole('listitem').getByText(`${times}.pdf`),
      ];
      await room.or(chip).waitFor(LONG);
      if (await room.isVisible()) await room.click();
      await chip.waitFor(LONG);
      await press(page, 'Save');
    });
    await page
      .getByRole('listitem')
      .filter({ hasText: `Large file ${times}` })
      .click();
    await press(page, 'Export');
    await page.getByLabel('As', { exact: true }).selectOption('bundle');
    await page.getByLabel('Seal it with a passphrase').uncheck();
    await press(page, 'Preview');
    await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
    const exported = await watching(pids, async () => {
      const [download] = await Promise.all([page.waitForEvent('download', LONG), press(page, 'Download')]);
      if (statSync(await download.path()).size < times * FILE_BYTES)
        throw new Error('The bundle is too small.');
    });
    await press(page, 'Back');
    rows.push(plainRow(`A ${100 * times} MB attachment, ${kind}: save; export`, `${saved}; ${exported}`));
  }
  return rows;
}

export async function benchRecord(): Promise<Row[]> {
  const sayso = new Sayso();
  const site = await staticSite();
  const options = {
    executablePath: findChromium(),
    args: QUIET_FLAGS,
    viewport: { width: 360, height: 740 },
  };
  const context = await chromium.launchPersistentContext(join(sayso.scratch, 'profile'), options);
  try {
    await seed(sayso.folder, 10_000);
    const backup = join(sayso.scratch, 'backup.age');
    await sayso.run(['backup', '--to', backup], `${PASSPHRASE}\n${PASSPHRASE}\n`);
    const url = site.origin + SITE_PATH;
    let page = await context.newPage();
    await page.goto(url);
    await page.getByText('Restore a backup').click();
    await page.locator('input[type=file]').setInputFiles(backup);
    await page.getByLabel('Backup passphrase').fill(PASSPHRASE);
    const restore = await timeInPage(page, { event: 'submit', selector: 'main', text: 'Restored' }, () =>
      press(page, 'Restore'),
    );
    await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
    await page.close();

    const launches = [];
    for (let round = 0; round < 7; round++) launches.push(await timeLaunch(context, url));
    page = await context.newPage();
    await page.goto(url);
    await page.getByLabel('Passphrase', { exact: true }).waitFor();
    await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
    const unlocked = await unlock(page);
    const indexed = await timed(() => page.locator('[aria-setsize="10000"]').first().waitFor());
    const saves = [];
    for (let round = 0; round < 20; round++) {
      await page.getByLabel('Note', { exact: true }).fill(`mark${round}z ${anyText()}`);
      saves.push(
        await timeInPage(page, { event: 'click', selector: 'li', text: `mark${round}z` }, () =>
          press(page, 'Save'),
        ),
      );
    }
    await slowDown(page, 4);
    const tasks = await longTasksWhileScrolling(page);
    await page.close();

    const rows = [
      underRow('Repeat launch to the unlock screen, no host, 4x slower', launches, 1000),
      {
        measure: 'Long tasks in 600 frames of scrolling 10,000 notes, 4x slower',
        sayso: `${tasks.length} (${tasks.map(ms).join(', ')})`,
        baseline: '',
        target: 'none',
        met: tasks.length === 0,
      },
      plainRow(
        'No host, 10,000 notes: restore; unlock; then indexed; save',
        [restore, unlocked, indexed, median(saves)].map(ms).join('; '),
      ),
    ];
    for (const [kind, address] of [
      ['no host', url],
      ['host', (await sayso.start()).origin],
    ] as const) {
      page = await context.newPage();
      await page.goto(address);
      await unlock(page);
      await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
      rows.push(...(await benchFile(page, sayso, kind)));
      await page.close();
    }
    return rows;
  } finally {
    await context.close();
    site.close();
    await sayso.remove();
  }
}
