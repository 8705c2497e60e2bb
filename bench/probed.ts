import { once } from 'node:events';
import type { Sayso } from '../test/support/sayso.ts';
import type { Row } from './report.ts';

export const PROBED = { env: { NODE_OPTIONS: `--expose-gc --import=${import.meta.resolve('./probe.js')}` } };

export interface Memory {
  readonly live: number;
  readonly resident: number;
  /** Timers and sockets that Node holds, and open file descriptors. */
  readonly handles: number;
  readonly files: number;
}

/** Of a host that was started with `PROBED`. */
export async function memoryOf(sayso: Sayso): Promise<Memory> {
  if (!sayso.host) throw new Error('The host is not running.');
  sayso.log = '';
  sayso.host.kill('SIGUSR2');
  for (;;) {
    await once(sayso.host.stderr, 'data');
    const json = /^memory (.*)$/m.exec(sayso.log)?.[1];
    if (json) return JSON.parse(json) as Memory;
  }
}

/** The first sample is from before the work, and the second from after its first round, when the code is warm. */
export function memoryRow(measure: string, [before, ...rounds]: readonly Memory[]): Row {
  const megabytes = (bytes = NaN): string => (bytes / 1e6).toFixed(0);
  return {
    measure,
    sayso: `${rounds.map(({ live }) => megabytes(live)).join(', ')} MB (resident at most ${megabytes(Math.max(...rounds.map(({ resident }) => resident)))} MB)`,
    baseline: `${megabytes(before?.live)} MB before (resident ${megabytes(before?.resident)} MB)`,
    target: 'flat (within 10%)',
    met: (rounds.at(-1)?.live ?? NaN) < 1.1 * (rounds[0]?.live ?? NaN),
  };
}
