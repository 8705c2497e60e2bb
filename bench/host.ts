import { readFileSync } from 'node:fs';
import { Sayso } from '../test/support/sayso.ts';

/** With a data folder of its own, which is removed afterwards. */
export async function using<T>(use: (sayso: Sayso) => Promise<T>): Promise<T> {
  const sayso = new Sayso();
  return use(sayso).finally(() => sayso.remove());
}

/** In KiB: all that is resident, or the part that no file backs. */
export function residentOf(pid: number | undefined, part: 'VmRSS' | 'RssAnon' = 'VmRSS'): number {
  const status = readFileSync(`/proc/${pid ?? ''}/status`, 'utf8');
  return Number(new RegExp(`${part}:\\s*(\\d+)`).exec(status)?.[1]);
}
