import { join } from 'node:path';
import { MAX_WASM_BYTES } from '@sayso/connectors/sandbox/contract';
import { SaysoError } from '@sayso/protocol/errors';
import { MAX_TOML_BYTES } from '@sayso/protocol/toml';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { readSmallFile } from '../adapters/small-file.ts';

export function readNamedFile(path: string, maxBytes: number): Promise<Uint8Array> {
  return readSmallFile(path, maxBytes).catch((error: unknown) => {
    const code = systemCodeOf(error);
    throw code ? new SaysoError('bad_input', `${path} cannot be read (${code}).`) : error;
  });
}

export async function readToml(path: string): Promise<string> {
  return new TextDecoder().decode(await readNamedFile(path, MAX_TOML_BYTES));
}

export async function readPackageFolder(folder: string): Promise<{ manifest: string; wasm: Uint8Array }> {
  return {
    manifest: await readToml(join(folder, 'manifest.toml')),
    wasm: await readNamedFile(join(folder, 'connector.wasm'), MAX_WASM_BYTES),
  };
}
