import { createPlugin } from '@extism/extism';
import { FUEL } from '@sayso/connectors/sandbox/contract';
import { FUEL_EXPORT, meter, START_EXPORT } from '@sayso/connectors/sandbox/meter';
import { WorkerSandbox } from '../apps/host/src/adapters/sandbox-pool.ts';
import { assemblyScriptGuest, clangGuest, type Wasm } from '../test/sandbox/guests.ts';
import { instantiate } from '../test/sandbox/observe.ts';
import { median, ms, plainRow, repeat, timed, type Row } from './report.ts';
import { parseManifest } from '@sayso/connectors/manifest';
import { signManifest, verifyPackage, type Package } from '@sayso/connectors/package';
import { nativeVerifier } from '../apps/host/src/connectors/native-verifier.ts';
import { AUTHOR, manifestWith } from '../test/support/connectors.ts';

const WORKER = new URL('../apps/host/dist/sandbox-worker.js', import.meta.url);
const INPUT = 'say so or say no';
const OUTPUT = '{"no":1,"or":1,"say":2,"so":1}';
const CALLS = 10_000;
const FLAT_MB = 20;

function signed(wasm: Wasm): Package {
  const manifest = parseManifest(manifestWith([]));
  return { wasm, manifest: signManifest({ manifest, wasm }, AUTHOR) };
}

function checkOutput(output: string | undefined): void {
  if (output !== OUTPUT) throw new Error(`The guest answered ${String(output)}.`);
}

async function callSayso(sandbox: WorkerSandbox, connector: Package): Promise<void> {
  const output = await sandbox.run({
    wasm: connector.wasm,
    sha256: verifyPackage(connector, nativeVerifier),
    action: 'count',
    input: INPUT,
    wired: new Set(),
    onHostCall: () => Promise.reject(new Error('Nothing is wired.')),
    signal: new AbortController().signal,
  });
  checkOutput(output);
}

async function callExtism(wasm: Wasm, runInWorker: boolean): Promise<number> {
  const start = performance.now();
  const plugin = await createPlugin({ wasm: [{ data: wasm }] }, { runInWorker });
  checkOutput((await plugin.call('count', INPUT))?.text());
  const took = performance.now() - start;
  await plugin.close();
  return took;
}

async function callCold(connector: Package): Promise<number> {
  const sandbox = new WorkerSandbox(WORKER);
  const took = await timed(() => callSayso(sandbox, connector));
  await sandbox.close();
  return took;
}

async function slowdownRow(toolchain: string, wasm: Wasm): Promise<Row> {
  const [plain, metered] = [instantiate(wasm), instantiate(meter(wasm).wasm)];
  (metered[START_EXPORT] as (() => void) | undefined)?.();
  const counter = metered[FUEL_EXPORT] as WebAssembly.Global;
  const batch = (exports: WebAssembly.Exports): Promise<number> =>
    timed(() => {
      for (let seed = 0; seed < 100; seed++) {
        counter.value = FUEL;
        (exports.work as (seed: number) => number)(seed);
      }
    });
  // In turns, so that both meet the same noise.
  const plainTimes: number[] = [];
  const meteredTimes = await repeat(40, async () => {
    plainTimes.push(await batch(plain));
    return batch(metered);
  });
  const ratio = median(meteredTimes) / median(plainTimes);
  return {
    measure: `Metered code from ${toolchain}`,
    sayso: `${ms(median(meteredTimes))} (${ratio.toFixed(2)}x)`,
    baseline: `${ms(median(plainTimes))} unmetered`,
    target: 'at most 2x slower',
    met: ratio <= 2,
  };
}

export async function benchSandbox(): Promise<Row[]> {
  const wasm = await assemblyScriptGuest('stub');
  const connector = signed(wasm);
  const cold = median(await repeat(7, () => callCold(connector)));
  const isolated = median(await repeat(7, () => callExtism(wasm, true)));
  const inThread = median(await repeat(100, () => callExtism(wasm, false)));

  const sandbox = new WorkerSandbox(WORKER);
  // Most of it is the AssemblyScript compiler's.
  const beforeMb = process.memoryUsage.rss() / 2 ** 20;
  const residentMb: number[] = [];
  const call = async (): Promise<number> => {
    const took = await timed(() => callSayso(sandbox, connector));
    residentMb.push(process.memoryUsage.rss() / 2 ** 20);
    return took;
  };
  await repeat(2000, call);
  const warm = median(await repeat(CALLS, call));
  await sandbox.close();
  // Collection makes a sawtooth, so compare peaks. From the lowest, since the compiler's memory is given back on the way.
  const peaks = Array.from({ length: CALLS / 2000 }, (_, part) =>
    Math.max(...residentMb.slice(-CALLS).slice(part * 2000, (part + 1) * 2000)),
  );
  const growth = (peaks.at(-1) ?? Infinity) - Math.min(...peaks.slice(0, -1));

  return [
    {
      measure: 'Warm call: verified, metered, fresh instance',
      sayso: `${warm.toFixed(2)} ms (${(isolated / warm).toFixed(0)}x faster)`,
      baseline: `${ms(isolated)}, Extism in a new worker`,
      target: 'at least 20x faster',
      met: isolated / warm >= 20,
    },
    {
      measure: "Overhead: that whole call, with the guest's own work",
      sayso: `${warm.toFixed(2)} ms`,
      baseline: `${inThread.toFixed(2)} ms, a new Extism plug-in in the calling thread`,
      target: 'under 1 ms',
      met: warm < 1,
    },
    plainRow(
      'Cold call: new worker, metering, compiling',
      ms(cold),
      `${ms(isolated)}, Extism in a new worker`,
    ),
    await slowdownRow('AssemblyScript', await assemblyScriptGuest('incremental')),
    await slowdownRow('clang', await clangGuest()),
    {
      measure: 'Peak resident memory over 10,000 calls',
      sayso: `${peaks.map(Math.round).join(', ')} MB in each 2,000`,
      baseline: `${beforeMb.toFixed(0)} MB before any call`,
      target: `grows under ${FLAT_MB} MB`,
      met: growth < FLAT_MB,
    },
  ];
}
