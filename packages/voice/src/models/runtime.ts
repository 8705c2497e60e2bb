import { Serial } from '@sayso/crypto/serial';
import { env, InferenceSession, type Tensor } from 'onnxruntime-web/wasm';
import type { ModelBytes } from './model-files.ts';

export type Tensors = Readonly<Record<string, Tensor>>;

export interface Network {
  readonly inputNames: readonly string[];
  run(inputs: Tensors): Promise<Tensors>;
}

/** Every network shares one WASM stack, and two turns can overlap, so calls take turns. */
const calls = new Serial();

/** Given its binary and one thread, the runtime fetches nothing and starts no workers of its own. */
export function configureRuntime(wasm: ModelBytes): void {
  env.wasm.wasmBinary = wasm;
  env.wasm.numThreads = 1;
  env.logLevel = 'fatal';
}

export async function loadNetwork(model: ModelBytes): Promise<Network> {
  const session = await calls.run(() => InferenceSession.create(model));
  // The runtime is compiled by now, and would otherwise keep the binary in memory.
  delete env.wasm.wasmBinary;
  return { inputNames: session.inputNames, run: (inputs) => calls.run(() => session.run(inputs)) };
}

export function tensorNamed(tensors: Tensors, name: string): Tensor {
  const tensor = tensors[name];
  if (!tensor) throw new TypeError(`The model gave no ${name}`);
  return tensor;
}

export function floatsOf(tensor: Tensor): Float32Array {
  if (tensor.data instanceof Float32Array) return tensor.data;
  throw new TypeError(`Expected floats, not ${tensor.type}`);
}
