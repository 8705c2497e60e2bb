// The built host, with the usual number of notes and with ten times as many.
import { Client, draftOf } from '../test/support/client.ts';
import { PASSPHRASE, Sayso } from '../test/support/sayso.ts';
import { memoryOf, PROBED } from './probed.ts';
import { median, timed, type Row } from './report.ts';
import { anyText, anyWord, seed } from './seed.ts';

const USUAL_NOTES = 2000;
const FACTOR = 10;
const SAMPLES = 31;

async function usually(work: () => Promise<unknown>): Promise<number> {
  const samples: number[] = [];
  while (samples.length < SAMPLES) samples.push(await timed(work));
  return median(samples);
}

async function costsAt(notes: number): Promise<Record<string, number>> {
  const sayso = new Sayso();
  try {
    await seed(sayso.folder, notes);
    await sayso.start(PROBED);
    const unlocking = Client.unlock(sayso);
    const unlock = await timed(() => unlocking);
    const client = await unlocking;
    const search = (): Promise<unknown> => client.call('notes.list', { search: anyWord(), limit: 50 });
    const next = `${PASSPHRASE} again`;
    return {
      'Unlock, ms': unlock,
      'Index and first search, ms': await timed(search),
      'Search, ms': await usually(search),
      'Save, ms': await usually(() => client.call('notes.save', draftOf(anyText()))),
      'Live memory, MB': (await memoryOf(sayso)).live / 1e6,
      'Change the passphrase, ms': await timed(() =>
        client.call('vault.changePassphrase', { current: PASSPHRASE, next }),
      ),
    };
  } finally {
    await sayso.remove();
  }
}

export async function benchGrowth(): Promise<Row[]> {
  const usual = await costsAt(USUAL_NOTES);
  return Object.entries(await costsAt(FACTOR * USUAL_NOTES)).map(([measure, cost]) => {
    const base = usual[measure] ?? NaN;
    return {
      measure: `${measure}, with ${FACTOR * USUAL_NOTES} notes`,
      sayso: `${cost.toFixed(1)} (${(cost / base).toFixed(1)} times)`,
      baseline: `${base.toFixed(1)} with ${USUAL_NOTES}`,
      target: `at most ${FACTOR} times`,
      met: cost <= FACTOR * base,
    };
  });
}
