import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { parseManifest } from '@sayso/connectors/manifest';
import { signManifestText } from '@sayso/connectors/package';
import { consuming, randomBytes, refuseIfShort, Secret } from '@sayso/crypto';
import { openWithAge, sealWithAge } from '@sayso/crypto/age';
import { signingKeyOf } from '@sayso/crypto/signing';
import { SaysoError } from '@sayso/protocol/errors';
import { explainDiskError } from '../adapters/disk-errors.ts';
import { replaceFile, writeWhole } from '../adapters/disk-file.ts';
import { readNamedFile, readPackageFolder } from '../connectors/package-folder.ts';
import { withSecretInput } from './secret-input.ts';

const SEED_BYTES = 32;
const MAX_KEY_FILE_BYTES = 4096;

export async function keygen(path: string): Promise<void> {
  if (existsSync(path))
    throw new SaysoError('already_exists', `${path} exists already. It was left as it is.`);
  const passphrase = await withSecretInput((input) => input.askNew('Passphrase for the key', refuseIfShort));
  const seed = randomBytes(SEED_BYTES);
  await writeWhole(path, 'wx', [await buffer(sealWithAge(Readable.from([seed]), passphrase))]).catch(
    explainDiskError,
  );
  console.log(
    `Made ${path}. Keep a copy: only this key can sign updates. Publish its fingerprint:\n${signingKeyOf(Secret.take(seed))}`,
  );
}

export async function sign(folder: string, keyPath: string): Promise<void> {
  const { manifest, wasm } = await readPackageFolder(folder);
  const { name, version } = parseManifest(manifest);
  const sealed = await readNamedFile(keyPath, MAX_KEY_FILE_BYTES);
  const passphrase = await withSecretInput((input) => input.ask('Passphrase of the key'));
  const seed = await buffer(openWithAge(Readable.from([sealed]), passphrase));
  if (seed.length !== SEED_BYTES) throw new SaysoError('bad_input', `${keyPath} is not an author key.`);
  await consuming(Secret.take(seed), async (key) => {
    await replaceFile(join(folder, 'manifest.toml'), [
      Buffer.from(signManifestText(manifest, wasm, key)),
    ]).catch(explainDiskError);
    console.log(`Signed ${name} ${JSON.stringify(version)} with the key ${signingKeyOf(key)}.`);
  });
}
