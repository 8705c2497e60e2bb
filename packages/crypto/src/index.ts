export { PassphraseAttempts } from './attempts.ts';
export { MemoryStorage } from './memory-storage.ts';
export { chosenPassphrase, refuseIfShort, typedPassphrase } from './passphrase.ts';
export { ARGON2_COST, TAG_BYTES, type Primitives } from './primitives.ts';
export { randomBytes, randomHex } from './random.ts';
export { consuming, Secret, type Allocate } from './secret.ts';
export { Serial } from './serial.ts';
export type { Access, Chunks, Contents, Storage, StorageFile, VaultFiles } from './storage.ts';
export { decodeJson, jsonChange, listJson, readJson } from './store/json.ts';
export type { Change, Store } from './store/store.ts';
export {
  createVault,
  derivePassphraseKey,
  markOfVault,
  readVault,
  refuseIfMade,
  regionOpenedBy,
  Vault,
  wrongPassphrase,
  type Home,
} from './vault.ts';
export { openSnapshot, restoreSnapshot, snapshotOf, snapshotSize } from './snapshot.ts';
