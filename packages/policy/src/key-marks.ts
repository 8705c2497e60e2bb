import { hexToBytes } from '@noble/hashes/utils.js';
import {
  readJson,
  consuming,
  jsonChange,
  listJson,
  randomHex,
  Secret,
  type Change,
  type Store,
} from '@sayso/crypto';
import { CONNECTOR_SECRETS } from './connector-keys.ts';
import { CREDENTIALS_PREFIX } from './passkeys.ts';
import type { Fingerprint, Sanitizer } from './sanitizer/index.ts';

const KEY = `${CREDENTIALS_PREFIX}mark-key`;
const MARKS = `${CREDENTIALS_PREFIX}mark/`;

/** Its rules are large, and unlocking does not need them. */
const loadSanitizer = (): Promise<typeof import('./sanitizer/index.ts')> => import('./sanitizer/index.ts');

/** Keyed fingerprints, by which the sanitizer knows the vault's own keys, even those that only a passkey opens. */
export class KeyMarks {
  constructor(private readonly store: Store) {}

  /** The caller commits these before asking for more. */
  async keeping(provider: string, secret: Secret): Promise<Change[]> {
    const key = await this.#key();
    const { fingerprintOf } = await loadSanitizer();
    return [jsonChange(KEY, key), jsonChange(MARKS + provider, fingerprintOf(secret, hexToBytes(key)))];
  }

  dropping(provider: string): Change {
    return { key: MARKS + provider };
  }

  async sanitizerFor(names: readonly string[]): Promise<Sanitizer> {
    const { fingerprintOf, Sanitizer } = await loadSanitizer();
    const fingerprintKey = hexToBytes(await this.#key());
    const fingerprints = await listJson<Fingerprint>(this.store, { prefix: MARKS });
    for (const { value } of await this.store.list({ prefix: CONNECTOR_SECRETS }))
      fingerprints.push(
        await consuming(Secret.take(value), (secret) =>
          Promise.resolve(fingerprintOf(secret, fingerprintKey)),
        ),
      );
    return new Sanitizer({ names, fingerprints, fingerprintKey });
  }

  async #key(): Promise<string> {
    return (await readJson<string>(this.store, KEY)) ?? randomHex(32);
  }
}
