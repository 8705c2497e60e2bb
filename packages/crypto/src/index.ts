export { PassphraseAttempts } from './attempts.ts';
export { MemoryStorage } from './memory-storage.ts';
export { chosenPassphrase, refuseIfShort, typedPassphrase } from './passphrase.ts';
export { TAG_BYTES, type Primitives } from './primitives.ts';
export { randomBytes, randomHex } from './random.ts';
export { consuming, Secret, type Allocate } from './secret.ts';
export { Serial } from './serial.ts';
export type { Access, Storage, StorageFile, VaultFiles } from './storage.ts';
export { decodeJson, jsonChange, listJson } from './store/json.ts';
export type { Change, Health, Query, Store } from './store/store.ts';
export {
  createVault,
  derivePassphraseKey,
  hasVault,
  readVault,
  regionOpenedBy,
  Vault,
  wrongPassphrase,
  type Home,
} from './vault.ts';
