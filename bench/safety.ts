import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { randomBytes } from '@sayso/crypto';
import { EXTENT_BYTES } from '@sayso/crypto/sizes';
import { askHostOnce } from '../apps/host/src/adapters/local-client.ts';
import { Client, post } from '../test/support/client.ts';
import { departuresFromRandom } from '../test/support/randomness.ts';
import { PASSPHRASE, type Sayso } from '../test/support/sayso.ts';
import { press } from '../test/support/virtual-passkey.ts';
import { launchBrowser, timeInPage } from './browser.ts';
import { median, ms, plainRow, repeat, timed, underRow, type Row } from './report.ts';
import { anyText, seed } from './seed.ts';
import { using } from './host.ts';

const SECOND = 'quiet second words here';
const TRIALS = 100;

function grow({ folder }: Sayso, extents: number): void {
  const extent = randomBytes(EXTENT_BYTES);
  for (let count = 1; count < extents; count++)
    appendFileSync(join(folder, 'store'), extent, { flush: true });
}

async function benchPanic(): Promise<Row[]> {
  const whole = (isRunning: boolean): Promise<number[]> =>
    repeat(7, () =>
      using(async (sayso) => {
        await sayso.init();
        if (isRunning) await (await Client.unlock(await sayso.start())).call('vault.health', {});
        return timed(() => sayso.run(['panic']));
      }),
    );
  const shred = await repeat(7, () =>
    using(async (sayso) => {
      await sayso.init();
      return timed(() => execFileSync('shred', ['-un1', 'vault', 'store'], { cwd: sayso.folder }));
    }),
  );
  // Just after an unlock the host is at its busiest, checking the whole store.
  const keys = await repeat(5, () =>
    using(async (sayso) => {
      grow(await sayso.init(), 32);
      await Client.unlock(await sayso.start());
      process.env.XDG_RUNTIME_DIR = sayso.scratch;
      return timed(() => askHostOnce(sayso.folder, { ask: 'panic' }));
    }),
  );
  return [
    underRow('Wipe request to keys zeroed, overwritten and flushed, 1 GiB store', keys, 50),
    underRow(
      'The whole `sayso panic`, host stopped',
      await whole(false),
      300,
      `shred, one pass: ${ms(median(shred))}`,
    ),
    underRow('The whole `sayso panic`, host unlocked', await whole(true), 300),
  ];
}

/** Mann-Whitney: how many standard deviations the two sets' ranks lie apart. Under 1.96 is what chance gives. */
function apart(a: readonly number[], b: readonly number[]): number {
  const wins = a.reduce(
    (sum, each) => sum + b.reduce((won, other) => won + (Math.sign(each - other) + 1) / 2, 0),
    0,
  );
  const pairs = a.length * b.length;
  return Math.abs(wins - pairs / 2) / Math.sqrt((pairs * (a.length + b.length + 1)) / 12);
}

async function timeUnlock(page: Page, passphrase: string): Promise<{ host: number; app: number }> {
  await page.getByLabel('Passphrase').fill(passphrase);
  const answered = page.waitForResponse('**/vault/unlock');
  const app = await timeInPage(page, { event: 'submit', selector: 'li', text: '' }, () =>
    press(page, 'Unlock'),
  );
  const { requestStart, responseStart } = (await answered).request().timing();
  await Promise.all([page.waitForResponse('**/vault/lock'), press(page, 'Lock')]);
  return { host: responseStart - requestStart, app };
}

async function benchDecoy(sayso: Sayso, page: Page): Promise<Row[]> {
  const times = new Map(
    [PASSPHRASE, SECOND].map((passphrase) => [passphrase, [] as { host: number; app: number }[]]),
  );
  for (let trial = 0; trial < TRIALS; trial++) {
    for (const [passphrase, each] of Math.random() < 0.5 ? times : [...times].reverse())
      each.push(await timeUnlock(page, passphrase));
  }
  const wrong = await repeat(15, async () => {
    const time = await timed(() => post(sayso, '/vault/unlock', { passphrase: 'neither of them' }));
    await (await Client.unlock(sayso, SECOND)).lock();
    return time;
  });
  const compared = (measure: string, part: 'host' | 'app'): Row => {
    const [real = [], decoy = []] = [...times.values()].map((each) => each.map((time) => time[part]));
    const z = apart(real, decoy);
    return {
      measure,
      sayso: `${ms(median(real))} against ${ms(median(decoy))} (z = ${z.toFixed(2)})`,
      baseline: '',
      target: 'z under 1.96',
      met: z < 1.96,
    };
  };
  const departures = ['vault', 'store'].map((name) =>
    Math.max(...Object.values(departuresFromRandom(readFileSync(join(sayso.folder, name))))),
  );
  return [
    compared('Unlock at the host, 10,000 notes against ten', 'host'),
    compared('Unlock in the app, the same', 'app'),
    plainRow('A wrong passphrase', ms(median(wrong))),
    {
      measure: 'Departure from random of `vault`, `store`',
      sayso: departures.map((each) => `${each.toFixed(1)} σ`).join(', '),
      baseline: '',
      target: 'under 3 σ',
      met: departures.every((each) => each < 3),
    },
  ];
}

async function benchCover(sayso: Sayso, page: Page, profile: string, selector: string): Promise<Row> {
  const times = await repeat(15, async () => {
    await sayso.run(['disguise', 'notes']);
    await page.getByLabel('Passphrase').fill(PASSPHRASE);
    await press(page, 'Unlock');
    await page.getByLabel('Note', { exact: true }).fill(anyText());
    await sayso.run(['disguise', profile]);
    await page.waitForTimeout(500);
    return timeInPage(page, { event: 'pointerdown', selector, text: '' }, () => press(page, 'Hide'));
  });
  return underRow(`Hide, to the ${profile} cover laid out`, times, 16);
}

async function benchInApp(browser: Browser, sayso: Sayso): Promise<Row[]> {
  await seed(sayso.folder, 10_000);
  const client = await Client.unlock(await sayso.start());
  await client.call('vault.setUpOther', {
    current: PASSPHRASE,
    next: SECOND,
    notes: Array.from({ length: 10 }, anyText),
  });
  await client.lock();
  const page = await browser.newPage();
  await page.goto(sayso.origin);
  await page.getByLabel('Passphrase').waitFor();
  await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
  return [
    ...(await benchDecoy(sayso, page)),
    await benchCover(sayso, page, 'notes', 'form'),
    await benchCover(sayso, page, 'calculator', 'output'),
  ];
}

async function benchTravel(sayso: Sayso, extents: number): Promise<Row> {
  grow(await sayso.init(), extents);
  cpSync(join(sayso.folder, 'store'), join(sayso.scratch, 'copy'));
  const file = join(sayso.scratch, 'backup.age');
  const prepare = await timed(() =>
    sayso.run(['travel', 'prepare', '--backup-to', file], `${PASSPHRASE}\n${SECOND}\n`),
  );
  const restore = await timed(() => sayso.run(['travel', 'restore', '--from', file], SECOND));
  const input = `${SECOND}\n${SECOND}\n`;
  const age = await timed(() =>
    execFileSync('script', ['-qec', 'age -p -o copy.age copy', '/dev/null'], { cwd: sayso.scratch, input }),
  );
  return plainRow(
    `Travel: prepare, restore, ${32 * extents} MiB`,
    `${ms(prepare)}, ${ms(restore)}`,
    `\`age -p\`, sealing only: ${ms(age)}`,
  );
}

export async function benchSafety(): Promise<Row[]> {
  return [
    ...(await benchPanic()),
    await using((sayso) => benchTravel(sayso, 1)),
    await using((sayso) => benchTravel(sayso, 10)),
  ];
}

export async function benchDisguise(): Promise<Row[]> {
  const browser = await launchBrowser();
  return using((sayso) => benchInApp(browser, sayso)).finally(() => browser.close());
}
