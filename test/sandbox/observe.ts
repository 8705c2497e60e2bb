import { deepStrictEqual, ok } from 'node:assert';
import { FUEL } from '@sayso/connectors/sandbox/contract';
import { FUEL_EXPORT, meter, START_EXPORT } from '@sayso/connectors/sandbox/meter';
import { hasCode } from '@sayso/protocol/errors';
import { sha256, type Wasm } from './guests.ts';

/** Every import throws. */
export function instantiate(wasm: Wasm): WebAssembly.Exports {
  const module = new WebAssembly.Module(wasm);
  const imports = Object.create(null) as WebAssembly.Imports;
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= Object.create(null) as WebAssembly.ModuleImports)[name] = () => {
      throw new Error(`called ${name}`);
    };
  }
  return new WebAssembly.Instance(module, imports).exports;
}

/** Runs `work`, and gives all that can be seen of it afterwards. */
export function observe(wasm: Wasm, argument: number): { seen: Record<string, unknown>; fuelUsed: number } {
  const seen: Record<string, unknown> = {};
  let exports: WebAssembly.Exports = {};
  try {
    exports = instantiate(wasm);
    (exports[START_EXPORT] as (() => void) | undefined)?.();
    seen.result = (exports.work as ((argument: number) => unknown) | undefined)?.(argument);
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) throw error;
    seen.trap = String(error);
  }
  for (const [name, value] of Object.entries(exports)) {
    if (value instanceof WebAssembly.Memory) seen[name] = sha256(new Uint8Array(value.buffer));
    if (value instanceof WebAssembly.Global && name !== FUEL_EXPORT) seen[name] = value.value;
  }
  const counter = exports[FUEL_EXPORT] as WebAssembly.Global | undefined;
  return { seen, fuelUsed: FUEL - Number(counter?.value ?? FUEL) };
}

export type Verdict = 'refused' | 'killed' | 'same';

/** Throws unless the meter refuses the bytes cleanly, kills the guest, or changes nothing about what it does. */
export function compare(wasm: Wasm, argument: number): Verdict {
  let metered: Wasm;
  try {
    metered = meter(wasm).wasm;
  } catch (error) {
    if (hasCode(error, 'bad_module')) return 'refused';
    throw error;
  }
  ok(WebAssembly.validate(wasm), 'The meter accepted an invalid module.');
  const { seen, fuelUsed } = observe(metered, argument);
  // Without the meter it might never end, and how deep a stack goes depends on the size of its frames.
  if (fuelUsed > FUEL || String(seen.trap).startsWith('RangeError')) return 'killed';
  deepStrictEqual(seen, observe(wasm, argument).seen);
  return 'same';
}
