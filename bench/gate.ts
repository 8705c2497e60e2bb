import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { connect } from 'node:net';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { runtimePaths } from '../apps/host/src/adapters/paths.ts';
import { Approver } from '../test/support/approver.ts';
import { Sayso } from '../test/support/sayso.ts';
import { plugInPasskey, press, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import { launchBrowser, timeInPage } from './browser.ts';
import { memoryOf, memoryRow, PROBED } from './probed.ts';
import { median, ms, percentile, spread, timed, type Row } from './report.ts';

const APPROVALS = 500;
const CARDS = 20;
const FLOOD = 10_000;
const FLOODERS = 8;

const output = promisify(execFile);

type Probe = Record<'verify' | 'flush' | 'rehash' | 'start', number>;

/** Asks as `sayso run` does, without starting a process. Resolves when the host hangs up. */
async function ask(sayso: Sayso, argv: string[]): Promise<void> {
  process.env.XDG_RUNTIME_DIR = sayso.scratch;
  const socket = connect(runtimePaths(sayso.folder).socket).resume();
  socket.write(`${JSON.stringify({ ask: 'run', name: 'bench', argv, folder: sayso.scratch, env: [] })}\n`);
  await once(socket, 'close');
}

async function benchApprovals(): Promise<Row[]> {
  const sayso = await new Sayso().init();
  try {
    await sayso.start(PROBED);
    const person = await Approver.unlock(sayso);
    await Promise.all([
      person.client.call('gate.changePolicy', { asksPerMinute: 6000 }),
      person.approveNext(),
    ]);
    const approveMany = async (argv: string[], count: number): Promise<Probe[]> => {
      sayso.log = '';
      for (let round = 0; round < count; round++) await Promise.all([ask(sayso, argv), person.approveNext()]);
      return [...sayso.log.matchAll(/^probe (.*)$/gm)].map(([, json = '']) => JSON.parse(json) as Probe);
    };
    const small = await approveMany(['true'], APPROVALS);
    const large = await approveMany([process.execPath, '--version'], 10);
    const plainHash = await timed(() => createHash('sha256').update(readFileSync(process.execPath)).digest());
    const own = small.map(({ verify, start }) => verify + start);
    const part = (measure: string, samples: number[], baseline = ''): Row => ({
      measure,
      sayso: spread(samples),
      baseline,
      target: '',
      met: true,
    });
    return [
      {
        ...part(
          'Assertion received to process started, less the flush and the rehash',
          own,
          `the spawn call alone ${spread(small.map(({ start }) => start))}`,
        ),
        target: 'under 10 ms at p99',
        met: percentile(own, 0.99) < 10,
      },
      part(
        'The audit flush',
        small.map(({ flush }) => flush),
      ),
      part(
        'The rehash of `true`',
        small.map(({ rehash }) => rehash),
      ),
      part(
        `The rehash of a ${(statSync(process.execPath).size / 1e6).toFixed(0)} MB program`,
        large.map(({ rehash }) => rehash),
        `plain read and hash ${ms(plainHash)}`,
      ),
    ];
  } finally {
    await sayso.remove();
  }
}

/** From just before the ask to the frame in which the card is drawn. */
async function timeCard(page: Page, asking: () => Promise<unknown>): Promise<number> {
  const pending = await page.evaluateHandle(() => ({
    shown: new Promise<number>((resolve) => {
      new MutationObserver((_changes, observer) => {
        if (!document.querySelector('dialog[open]')) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      }).observe(document.body, { subtree: true, childList: true });
    }),
  }));
  const start = Date.now();
  const asked = asking();
  const elapsed = (await pending.evaluate(({ shown }) => shown)) - start;
  await press(page, 'Deny');
  await asked;
  return elapsed;
}

async function timeCards(
  page: Page,
  measure: string,
  asking: () => Promise<unknown>,
  baseline = '',
): Promise<Row> {
  const times = [];
  for (let round = 0; round < CARDS; round++) times.push(await timeCard(page, asking));
  return { measure, sayso: spread(times), baseline, target: 'under 100 ms', met: median(times) < 100 };
}

async function benchFlood(page: Page, sayso: Sayso): Promise<Row[]> {
  const flood = async (): Promise<void> => {
    const flooder = async (): Promise<void> => {
      for (let count = 0; count < FLOOD / FLOODERS; count++) await ask(sayso, ['true']);
    };
    await Promise.all(Array.from({ length: FLOODERS }, flooder));
  };
  // These fill the queue, and wait. The flood behind them is turned away.
  for (let count = 0; count < 8; count++) void ask(sayso, ['true']);
  await page.getByRole('button', { name: /^Refuse all/ }).waitFor();
  await press(page, 'Later');

  const memory = [await memoryOf(sayso)];
  const saves: number[] = [];
  const seconds = [];
  for (let round = 0; round < 4; round++) {
    const state = { isFlooding: true };
    const flooding = timed(flood).finally(() => (state.isFlooding = false));
    while (state.isFlooding) {
      const text = `during${saves.length}z`;
      await page.getByLabel('Note', { exact: true }).fill(text);
      saves.push(await timeInPage(page, { event: 'click', selector: 'li', text }, () => press(page, 'Save')));
    }
    seconds.push((await flooding) / 1000);
    memory.push(await memoryOf(sayso));
  }
  return [
    {
      measure: `Save, click to listed, during floods of 10,000 asks (${median(seconds).toFixed(1)} s each)`,
      sayso: spread(saves),
      baseline: '',
      target: 'usable (under 100 ms)',
      met: median(saves) < 100,
    },
    memoryRow('The host’s live memory after each of four floods', memory),
  ];
}

async function benchApp(): Promise<Row[]> {
  const sayso = await (await new Sayso().init()).start(PROBED);
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await plugInPasskey(page);
    await page.goto(sayso.origin);
    await unlockAndEnrol(page);
    await page.getByText('Getting speech ready').waitFor({ state: 'hidden' });
    const bare = [];
    for (let round = 0; round < CARDS; round++)
      bare.push(await timed(() => output(process.execPath, ['-e', '0'])));
    return [
      await timeCards(page, 'Ask on the local socket to visible card', () => ask(sayso, ['true'])),
      await timeCards(
        page,
        'Starting `sayso run` to visible card',
        () => sayso.run(['run', '--', 'true']),
        `\`node -e 0\` ${ms(median(bare))}`,
      ),
      ...(await benchFlood(page, sayso)),
    ];
  } finally {
    await browser.close();
    await sayso.remove();
  }
}

export async function benchGate(): Promise<Row[]> {
  return [...(await benchApprovals()), ...(await benchApp())];
}
