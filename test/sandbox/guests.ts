import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import loadWabt from 'wabt';

export type Wasm = Uint8Array<ArrayBuffer>;

const wabt = await loadWabt();
const FEATURES = { exceptions: true, threads: true, multi_memory: true, memory64: true, tail_call: true };

/** It does not validate, so it can make invalid modules too. */
export function wat(fields: string): Wasm {
  const parsed = wabt.parseWat('guest.wat', `(module ${fields})`, FEATURES);
  try {
    return new Uint8Array(parsed.toBinary({}).buffer);
  } finally {
    parsed.destroy();
  }
}

const ENV = {
  alloc: '(param i64) (result i64)',
  free: '(param i64)',
  length: '(param i64) (result i64)',
  load_u8: '(param i64) (result i32)',
  load_u64: '(param i64) (result i64)',
  store_u8: '(param i64 i32)',
  store_u64: '(param i64 i64)',
  input_offset: '(result i64)',
  input_length: '(result i64)',
  input_load_u64: '(param i64) (result i64)',
  output_set: '(param i64 i64)',
  error_set: '(param i64)',
  config_get: '(param i64) (result i64)',
  log_info: '(param i64)',
  var_get: '(param i64) (result i64)',
  var_set: '(param i64 i64)',
  http_request: '(param i64 i64) (result i64)',
  http_status_code: '(result i32)',
  http_headers: '(result i64)',
};

/** A guest whose action `run` is `code`, with Extism's imports, `$user_http`, `$give` and two locals in scope. */
export function action(code: string, fields = ''): Wasm {
  const imports = Object.entries(ENV).map(
    ([name, type]) => `(import "extism:host/env" "${name}" (func $${name} ${type}))`,
  );
  return wat(`${imports.join(' ')}
    (import "extism:host/user" "http" (func $user_http (param i64) (result i64)))
    ${fields}
    (func $give (param i64) (call $output_set (local.get 0) (call $length (local.get 0))))
    (func (export "run") (result i32) (local $n i32) (local $block i64) ${code} (i32.const 0))`);
}

export function repeat(times: number, code: string): string {
  return `(local.set $n (i32.const ${times}))
    (loop ${code} (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))`;
}

export function sha256(wasm: Uint8Array): string {
  return createHash('sha256').update(wasm).digest('hex');
}

export async function clangGuest(): Promise<Wasm> {
  return new Uint8Array(await readFile(new URL('guests/sort.wasm', import.meta.url)));
}

export async function assemblyScriptGuest(runtime: 'stub' | 'incremental'): Promise<Wasm> {
  const { asc } = await import('../../scripts/assemblyscript.ts');
  const source = await readFile(new URL('guests/words.as', import.meta.url), 'utf8');
  const { error, binary } = await asc.compileString(source, { runtime, optimizeLevel: 2, use: ['abort='] });
  if (error || !binary) throw error ?? new Error('AssemblyScript wrote no module.');
  return new Uint8Array(binary);
}
