import { execFile } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from '../test/support/client.ts';
import { Sayso } from '../test/support/sayso.ts';
import { median, ms, timed, underRow, type Row } from './report.ts';
import { residentOf } from './host.ts';

const IDLE_MB = 90;
const SETTLING_MS = 15_000;

async function idleRow(measure: string, { host }: Sayso): Promise<Row> {
  await pause(SETTLING_MS);
  const megabytes = residentOf(host?.pid) / 1024;
  const own = residentOf(host?.pid, 'RssAnon') / 1024;
  return {
    measure,
    sayso: `${megabytes.toFixed(0)} MB, of which ${own.toFixed(0)} is not Node's own mapped code`,
    baseline: '',
    target: `under ${IDLE_MB} MB`,
    met: megabytes < IDLE_MB,
  };
}

export async function benchStart(): Promise<Row[]> {
  const sayso = await new Sayso().init();
  try {
    const [starts, bare] = [[], []] as [number[], number[]];
    for (let round = 0; round < 15; round++) {
      await sayso.stop();
      bare.push(await timed(() => promisify(execFile)(process.execPath, ['-e', '0'])));
      starts.push(await timed(() => sayso.start()));
    }
    const rows = [
      underRow('`sayso start`, to its link', starts, 400, `\`node -e 0\`: ${ms(median(bare))}`),
      await idleRow('Resident memory, idle and locked', sayso),
    ];
    const client = await Client.unlock(sayso);
    await client.call('vault.health', {});
    return [...rows, await idleRow('Resident memory, idle and unlocked', sayso)];
  } finally {
    await sayso.remove();
  }
}
