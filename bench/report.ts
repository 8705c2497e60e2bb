export interface Row {
  readonly measure: string;
  readonly sayso: string;
  readonly baseline: string;
  /** Empty where there is no target. */
  readonly target: string;
  readonly met: boolean;
}

export function percentile(samples: readonly number[], fraction: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * fraction) - 1] ?? NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 0.5);
}

export function ms(milliseconds: number): string {
  return `${milliseconds.toFixed(milliseconds < 20 ? 1 : 0)} ms`;
}

export function spread(samples: readonly number[]): string {
  return `${ms(median(samples))} (p99 ${ms(percentile(samples, 0.99))})`;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** One after another, so that no round competes with the next. */
export async function repeat<T>(count: number, each: () => Promise<T>): Promise<T[]> {
  const results = [];
  for (let round = 0; round < count; round++) results.push(await each());
  return results;
}

export function printRows(rows: readonly Row[]): void {
  console.log('\n| Measure | Sayso | Baseline | Target |\n| --- | --- | --- | --- |');
  for (const { measure, sayso, baseline, target, met } of rows) {
    console.log(
      `| ${measure} | ${sayso} | ${baseline} | ${target && `${target}: ${met ? 'met' : '**missed**'}`} |`,
    );
  }
}

export function underRow(measure: string, samples: readonly number[], limit: number, baseline = ''): Row {
  const worst = Math.max(...samples);
  return {
    measure,
    sayso: `${ms(median(samples))} (worst ${ms(worst)})`,
    baseline,
    target: `under ${limit} ms`,
    met: median(samples) < limit,
  };
}

export function plainRow(measure: string, sayso: string, baseline = ''): Row {
  return { measure, sayso, baseline, target: '', met: true };
}
