import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { signManifestText } from '@sayso/connectors/package';
import { HOST_CALLS } from '@sayso/connectors/sandbox/contract';
import { Secret } from '@sayso/crypto';
import loadWabt from 'wabt';

/** Each action gives its whole input to these host calls in turn, and outputs the last answer. */
const ACTIONS = {
  ...Object.fromEntries(HOST_CALLS.map((call) => [call, [call]])),
  echo: [],
  read_and_post: ['read_file', 'http'],
  read_and_keep: ['read_file', 'state_set'],
};

const WAT = `(module
  (import "extism:host/env" "input_length" (func $inputLength (result i64)))
  (import "extism:host/env" "input_load_u8" (func $inputByte (param i64) (result i32)))
  (import "extism:host/env" "alloc" (func $alloc (param i64) (result i64)))
  (import "extism:host/env" "store_u8" (func $store (param i64 i32)))
  (import "extism:host/env" "length" (func $length (param i64) (result i64)))
  (import "extism:host/env" "output_set" (func $output (param i64 i64)))
  ${HOST_CALLS.map((call) => `(import "extism:host/user" "${call}" (func $${call} (param i64) (result i64)))`).join('\n')}
  (memory 1)
  (func $input (result i64) (local $block i64) (local $at i64)
    (local.set $block (call $alloc (call $inputLength)))
    (loop $next
      (call $store (i64.add (local.get $block) (local.get $at)) (call $inputByte (local.get $at)))
      (br_if $next (i64.lt_u (local.tee $at (i64.add (local.get $at) (i64.const 1))) (call $inputLength))))
    (local.get $block))
  (func (export "spin") (result i32) (loop $again (br $again)) (i32.const 0))
  ${Object.entries(ACTIONS)
    .map(
      ([name, calls]) => `(func (export "${name}") (result i32) (local $last i64)
        (local.set $last (call $input))
        ${calls.map((call) => `(local.set $last (call $${call} (call $input)))`).join(' ')}
        (call $output (local.get $last) (call $length (local.get $last)))
        (i32.const 0))`,
    )
    .join('\n')})`;

export const RELAY = (await loadWabt()).parseWat('relay.wat', WAT).toBinary({}).buffer;
export const AUTHOR = Secret.random(32);

export function manifestWith(
  capabilities: Record<string, string>[] = [],
  { name = 'relay', version = '1' } = {},
): string {
  const tables = [
    ...[...Object.keys(ACTIONS), 'spin'].map(
      (action) => `[[actions]]\nname = "${action}"\ndescription = "Relays."\nread_only = true`,
    ),
    ...capabilities.map((each) =>
      [
        '[[capabilities]]',
        ...Object.entries(each).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
      ].join('\n'),
    ),
  ];
  return [
    `name = "${name}"\nversion = "${version}"\nauthor = "Tests"\ndescription = "Passes its input to the café."`,
    ...tables,
    '',
  ].join('\n\n');
}

export const signed = (manifest: string, key = AUTHOR): string => signManifestText(manifest, RELAY, key);

export function writePackage(folder: string, manifest: string, wasm: Uint8Array = RELAY): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'manifest.toml'), manifest);
  writeFileSync(join(folder, 'connector.wasm'), wasm);
  return folder;
}
