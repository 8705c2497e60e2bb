import { createHash } from 'node:crypto';
import {
  createVault,
  derivePassphraseKey,
  MemoryStorage,
  Secret,
  typedPassphrase,
  Vault,
  type Access,
  type Home,
  type Primitives,
} from '@sayso/crypto';
import { MemoryFile } from '@sayso/crypto/memory-storage';
import { nativePrimitives } from '../../apps/host/src/adapters/native-primitives.ts';

/** The real cipher, with SHA-256 standing in for Argon2id so that a test can unlock hundreds of times. */
export const quickPrimitives: Primitives = {
  ...nativePrimitives,
  stretch: (passphrase, salt) =>
    Promise.resolve(
      Secret.take(passphrase.expose((bytes) => createHash('sha256').update(salt).update(bytes).digest())),
    ),
};

export type MemoryHome = Home & { storage: MemoryStorage; files: { vault: MemoryFile; store: MemoryFile } };

export function homeOf(vault: MemoryFile, store: MemoryFile): MemoryHome {
  const files = { vault, store };
  return { storage: new MemoryStorage(files), primitives: quickPrimitives, files };
}

export async function newHome(passphrase = 'first passphrase'): Promise<MemoryHome> {
  const storage = new MemoryStorage();
  await createVault({ storage, primitives: quickPrimitives }, typedPassphrase(passphrase));
  if (!storage.files) throw new Error('No files were made.');
  return homeOf(storage.files.vault, storage.files.store);
}

export function copyOf({ files }: MemoryHome): MemoryHome {
  return homeOf(new MemoryFile(files.vault.bytes.slice()), new MemoryFile(files.store.bytes.slice()));
}

export async function unlock(
  home: Home,
  passphrase = 'first passphrase',
  access: Access = 'write',
): Promise<Vault> {
  return Vault.open(home, await derivePassphraseKey(home, typedPassphrase(passphrase)), access);
}

export function put(key: string, text: string): { key: string; value: Uint8Array } {
  return { key, value: new TextEncoder().encode(text) };
}

export async function contentsOf(vault: Vault, prefix = 'k'): Promise<Record<string, string>> {
  const records = await vault.store.list({ prefix });
  return Object.fromEntries(records.map(({ key, value }) => [key, new TextDecoder().decode(value)]));
}
