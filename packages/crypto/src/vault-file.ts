import { concatBytes } from '@noble/ciphers/utils.js';
import { SaysoError } from '@sayso/protocol/errors';
import { blankSectorsIn, BLOCK_BYTES, openBlock, sealBlock } from './block.ts';
import { decodeKeyring, disposeKeyring, encodeKeyring, type Keyring } from './keyring.ts';
import type { Primitives } from './primitives.ts';
import type { Secret } from './secret.ts';
import type { StorageFile } from './storage.ts';
import { randomBytes } from './random.ts';
import { REGION_BYTES, VAULT_BYTES } from './sizes.ts';

const SALT_BYTES = 16;

export type Region = 0 | 1;
const REGIONS = [0, 1] as const;

/** Each copy has sectors of its own, away from the salts and from the other copy. */
function copyOffsets(region: Region): readonly number[] {
  return [16_384, 49_152].map((offset) => region * 65_536 + offset);
}

export function saltsOf(vault: Uint8Array): Uint8Array {
  if (vault.length !== VAULT_BYTES) {
    throw new SaysoError(
      'damaged',
      `The vault file is damaged: it has ${vault.length} bytes, not ${VAULT_BYTES}. It was left as it is. Restore it from a copy.`,
    );
  }
  return concatBytes(
    ...REGIONS.map((region) => vault.subarray(region * REGION_BYTES).subarray(0, SALT_BYTES)),
  );
}

/** For when no copy opens. Other damage cannot be told from a wrong passphrase. */
export function visibleDamageIn(vault: Uint8Array): SaysoError | undefined {
  if (blankSectorsIn(vault, 0).length === 0) return undefined;
  return new SaysoError(
    'damaged',
    'The vault file is damaged: part of it is blank, and this passphrase opens none of the rest. It was left as it is. Restore it from a copy.',
  );
}

export interface OpenedRegion {
  readonly region: Region;
  readonly keyring: Keyring;
  /** The copy that is unreadable or behind, if one is. */
  readonly staleOffset: number | undefined;
  readonly spoiledCopies: number;
}

/** Tries every copy in both regions, whichever opens, so that the work says nothing about the answer. */
export function openRegion(
  primitives: Primitives,
  vault: Uint8Array,
  passphraseKey: Secret,
): OpenedRegion | undefined {
  const copies = REGIONS.flatMap((region) =>
    copyOffsets(region).flatMap((offset) => {
      const block = vault.subarray(offset, offset + BLOCK_BYTES);
      const plaintext = openBlock(primitives, passphraseKey, { file: 'vault', offset }, block);
      return plaintext ? [{ region, offset, keyring: decodeKeyring(plaintext, primitives.allocate) }] : [];
    }),
  ).sort((a, b) => b.keyring.generation - a.keyring.generation);

  const [newest, ...others] = copies;
  if (!newest) return undefined;
  for (const other of others) disposeKeyring(other.keyring);
  const isCurrent = (offset: number): boolean =>
    copies.some((copy) => copy.offset === offset && copy.keyring.generation === newest.keyring.generation);
  return {
    region: newest.region,
    keyring: newest.keyring,
    staleOffset: copyOffsets(newest.region).find((offset) => !isCurrent(offset)),
    spoiledCopies: others.length === 0 ? 1 : 0,
  };
}

/** Overwrites copies in place, each flushed before the next is touched, so that one is always whole. */
export async function writeRegion(
  primitives: Primitives,
  file: StorageFile,
  passphraseKey: Secret,
  { region, keyring }: { region: Region; keyring: Keyring },
  offsets = copyOffsets(region),
): Promise<void> {
  for (const offset of offsets) {
    const plaintext = encodeKeyring(keyring);
    const block = sealBlock(primitives, passphraseKey, { file: 'vault', offset }, plaintext);
    plaintext.fill(0);
    await file.write(offset, block);
    await file.flush();
  }
}

/** Whatever the region held can never be opened again. */
export async function eraseRegion(file: StorageFile, region: Region): Promise<void> {
  for (const offset of copyOffsets(region)) await file.write(offset, randomBytes(BLOCK_BYTES));
  await file.flush();
}
