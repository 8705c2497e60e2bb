import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from '@playwright/test';
import { randomBytes, typedPassphrase } from '@sayso/crypto';
import { nativePrimitives } from '../apps/host/src/adapters/native-primitives.ts';

import { Client, draftOf } from '../test/support/client.ts';
import { PASSPHRASE, Sayso } from '../test/support/sayso.ts';
import { launchBrowser, timeInPage } from './browser.ts';
import { median, ms, spread, timed, type Row } from './report.ts';
import { anyText, anyWord, seed } from './seed.ts';
import { press } from '../test/support/virtual-passkey.ts';

const UNLOCKS = 9;
const ACTIONS = 100;

async function timeUnlocks(page: Page): Promise<{ unlocks: number[]; derivations: number[] }> {
  const unlocks = [];
  const derivations = [];
  for (let round = 0; round < UNLOCKS; round++) {
    if (round > 0) await press(page, 'Lock');
    await page.getByLabel('Passphrase').fill(PASSPHRASE);
    // Lets the last round's indexing end, so that it slows neither side.
    await page.waitForTimeout(2000);
    derivations.push(
      await timed(() => nativePrimitives.stretch(typedPassphrase(PASSPHRASE), randomBytes(32))),
    );
    unlocks.push(
      await timeInPage(page, { event: 'submit', selector: 'li', text: '' }, () => press(page, 'Unlock')),
    );
  }
  return { unlocks, derivations };
}

async function timeActions(page: Page): Promise<{ saves: number[]; searches: number[] }> {
  const saves = [];
  const searches = [];
  for (let round = 0; round < ACTIONS; round++) {
    const mark = `mark${round}z`;
    await page.getByLabel('Note', { exact: true }).fill(`${mark} ${anyText()}`);
    saves.push(
      await timeInPage(page, { event: 'click', selector: 'li', text: mark }, () => press(page, 'Save')),
    );
  }
  for (let round = 0; round < ACTIONS; round++) {
    const text = `mark${round}z`;
    searches.push(
      await timeInPage(page, { event: 'input', selector: 'li', text }, () =>
        page.getByLabel('Search').fill(text),
      ),
    );
  }
  return { saves, searches };
}

async function timeHost(sayso: Sayso): Promise<Record<'saves' | 'writes' | 'searches', number[]>> {
  const client = await Client.unlock(sayso);
  const plain = await open(join(sayso.scratch, 'plain'), 'a');
  const times = { saves: [] as number[], writes: [] as number[], searches: [] as number[] };
  for (let round = 0; round < ACTIONS; round++) {
    const text = anyText();
    times.saves.push(await timed(() => client.call('notes.save', draftOf(text))));
    times.writes.push(await timed(() => plain.write(text).then(() => plain.datasync())));
    times.searches.push(
      await timed(() =>
        client.call('notes.list', { search: anyWord().slice(0, 1 + (round % 8)), limit: 40 }),
      ),
    );
  }
  await plain.close();
  return times;
}

async function benchSize(browser: Browser, count: number, unlockTarget: number): Promise<Row[]> {
  const sayso = new Sayso();
  const page = await browser.newPage();
  try {
    await seed(sayso.folder, count);
    await page.goto((await sayso.start()).origin);
    await page.getByLabel('Passphrase').waitFor();
    await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
    const { unlocks, derivations } = await timeUnlocks(page);
    const firstAnswer = await timeInPage(
      page,
      { event: 'input', selector: '.browser [role=status]', text: ' ' },
      () => page.getByLabel('Search').fill('zzzzzz'),
    );
    const indexing = firstAnswer + (await timed(() => page.getByText('No match').waitFor()));
    await page.getByLabel('Search').fill('');
    const app = await timeActions(page);
    const host = await timeHost(sayso);

    const ratio = median(unlocks) / median(derivations);
    const notes = `${count.toLocaleString('en')} notes`;
    const under = (limit: number, measure: string, samples: number[], baseline = ''): Row => ({
      measure: `${measure}, ${notes}`,
      sayso: spread(samples),
      baseline,
      target: count <= 10_000 ? `under ${limit} ms` : '',
      met: median(samples) < limit,
    });
    return [
      {
        measure: `Unlock to a usable list, ${notes}`,
        sayso: `${ms(median(unlocks))} (${ratio.toFixed(2)}x)`,
        baseline: `bare Argon2id ${ms(median(derivations))}`,
        target: `at most ${unlockTarget}x`,
        met: ratio <= unlockTarget,
      },
      {
        measure: `A search typed the moment the list is up, ${notes}`,
        sayso: `${ms(firstAnswer)}, whole by ${ms(indexing)}`,
        baseline: '',
        target: 'answers within 100 ms',
        met: firstAnswer < 100,
      },
      under(
        20,
        'Save, acknowledged by the host',
        host.saves,
        `plain append and flush ${ms(median(host.writes))}`,
      ),
      under(20, 'Save, click to listed', app.saves),
      under(50, 'Search, answered by the host', host.searches),
      under(50, 'Search, input to listed', app.searches),
    ];
  } finally {
    await page.close();
    await sayso.remove();
  }
}

/** The entry script draws the unlock screen. The rest is asked for only once that screen is up. */
async function benchScripts(browser: Browser): Promise<Row> {
  const sayso = await (await new Sayso().init()).start();
  const page = await browser.newPage({ serviceWorkers: 'block' });
  const sizes: Promise<number>[] = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) sizes.push(response.body().then((body) => gzipSync(body).length));
  });
  await page.goto(sayso.origin);
  await page.getByLabel('Passphrase').waitFor();
  await page.waitForLoadState('networkidle');
  const [first = 0, ...later] = await Promise.all(sizes);
  await page.close();
  await sayso.remove();
  const total = later.reduce((sum, size) => sum + size, first);
  const kb = (bytes: number): string => `${(bytes / 1000).toFixed(0)} kB`;
  return {
    measure: 'Gzipped JavaScript before the unlock screen works',
    sayso: `${kb(first)} (${kb(total)} with all that then loads behind it)`,
    baseline: '',
    target: 'at most 100 kB',
    met: first <= 100_000,
  };
}

export async function benchNotes(): Promise<Row[]> {
  const browser = await launchBrowser();
  try {
    return [
      await benchScripts(browser),
      ...(await benchSize(browser, 10, 1.5)),
      ...(await benchSize(browser, 10_000, 1.5)),
      ...(await benchSize(browser, 100_000, 2)),
    ];
  } finally {
    await browser.close();
  }
}
