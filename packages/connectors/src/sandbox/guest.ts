import { SaysoError } from '@sayso/protocol/errors';
import { Blocks } from './blocks.ts';
import type { GuestCall } from './contract.ts';
import { badModule, guestFailed, overFuel, overMemory, presentable } from './failures.ts';
import { hostCalls, type CallHost } from './host-calls.ts';
import { Kernel, type HostFunctions } from './kernel.ts';
import { OUT_OF_FUEL, OUT_OF_MEMORY } from './meter-body.ts';
import { FUEL_EXPORT, meter, type MeteredModule } from './meter.ts';

const MAX_NAME_CHARACTERS = 100;

export interface CompiledGuest extends Omit<MeteredModule, 'wasm'> {
  readonly module: WebAssembly.Module;
}

export type GuestTask = Pick<GuestCall, 'action' | 'input' | 'wired'>;

export function compileGuest(untrusted: Uint8Array): CompiledGuest {
  const { wasm, ...outline } = meter(untrusted);
  try {
    return { ...outline, module: new WebAssembly.Module(wasm) };
  } catch {
    throw badModule('is too large to compile once metered');
  }
}

/** Runs one action in a fresh instance. It blocks its thread, and time is the caller's to limit. */
export function runGuest(guest: CompiledGuest, task: GuestTask, callHost: CallHost): string {
  if (!guest.actions.includes(task.action))
    throw guestFailed(
      `The connector has no action named "${presentable(task.action, MAX_NAME_CHARACTERS)}".`,
    );

  // Storing the input comes before there is a counter, and is free.
  let fuel: { value: number } | undefined;
  const blocks = new Blocks((price) => {
    if (!fuel) return;
    if (price > fuel.value) throw overFuel();
    fuel.value -= price;
  });
  const kernel = new Kernel(blocks, task.input);
  const { user, env } = hostCalls(blocks, task.wired, callHost);
  const imports = link(guest, {
    'extism:host/env': { ...kernel.functions, ...env },
    'extism:host/user': user,
  });

  let status: number;
  try {
    const { exports } = new WebAssembly.Instance(guest.module, imports);
    fuel = exports[FUEL_EXPORT] as WebAssembly.Global;
    for (const name of guest.initialisers) (exports[name] as () => void)();
    status = (exports[task.action] as () => number)();
  } catch (error) {
    throw explain(error, fuel?.value, kernel.error());
  }
  const complaint = kernel.error();
  if (status !== 0 || complaint)
    throw guestFailed(complaint ?? `The connector failed with status ${status}.`);
  return kernel.output();
}

function link(guest: CompiledGuest, offered: Record<string, HostFunctions>): WebAssembly.Imports {
  // SECURITY: the guest picks these names, and `__proto__` or `constructor` must find nothing.
  const imports = Object.create(null) as WebAssembly.Imports;
  for (const { module, name } of guest.imports) {
    const functions = Object.hasOwn(offered, module) ? offered[module] : undefined;
    const wired = functions && Object.hasOwn(functions, name) ? functions[name] : undefined;
    const namespace = (imports[module] ??= Object.create(null) as WebAssembly.ModuleImports);
    namespace[name] = wired ?? trap(module, name);
  }
  return imports;
}

function trap(module: string, name: string): () => never {
  return () => {
    const shown = [module, name].map((part) => presentable(part, MAX_NAME_CHARACTERS)).join('.');
    throw new SaysoError('forbidden', `The connector called ${shown}, which it is not allowed to use.`);
  };
}

function explain(error: unknown, counter: number | undefined, complaint: string | undefined): SaysoError {
  if (error instanceof SaysoError) return error;
  if (counter === OUT_OF_FUEL) return overFuel();
  if (counter === OUT_OF_MEMORY) return overMemory();
  // The engine could not give it a stack frame, or its first pages.
  if (error instanceof RangeError) return overMemory(counter === undefined ? undefined : 'its call stack');
  // Kits set an error and then trap, to abort.
  if (complaint) return guestFailed(complaint);
  return guestFailed(
    error instanceof WebAssembly.RuntimeError
      ? `The connector crashed: ${error.message}.`
      : 'The connector and a host function disagree about types.',
  );
}
