import { findCredentials } from './credentials.ts';
import { tidy, type Finding } from './finding.ts';
import { VaultKeys, type Fingerprint, type Follower } from './fingerprints.ts';
import { fold, moveBack, skeletonOf } from './fold.ts';
import { findInjection } from './injection.ts';
import { findNames, spellingsOf, type Name } from './names.ts';
import { findPersonal } from './personal.ts';
import { findPlaces } from './places.ts';
import { unwrap } from './unwrap.ts';

export interface Known {
  readonly names?: readonly string[];
  readonly fingerprints?: readonly Fingerprint[];
  readonly fingerprintKey?: Uint8Array;
}

const LAYERS = 2;

export class Sanitizer {
  readonly #names: readonly Name[];
  readonly #keys: VaultKeys | undefined;

  constructor({ names = [], fingerprints = [], fingerprintKey }: Known = {}) {
    this.#names = names.flatMap(spellingsOf);
    if (!fingerprints.length) return;
    if (!fingerprintKey) throw new TypeError('Fingerprints need the key that they were made with.');
    this.#keys = new VaultKeys(fingerprints, fingerprintKey);
  }

  /** Sorted by start. Findings of one kind never overlap. */
  scan(text: string): Finding[] {
    return tidy(this.#find(text, true, LAYERS));
  }

  /** Only the credentials that `scan` would find, for less work. */
  credentialsIn(text: string): Finding[] {
    return tidy(this.#find(text, false, LAYERS));
  }

  /** For `CredentialFilter`: one for each of the vault's keys. */
  followers(): Follower[] {
    return this.#keys?.followers() ?? [];
  }

  #find(source: string, everything: boolean, layers: number): Finding[] {
    const view = fold(source);
    const { text } = view;
    let findings = findCredentials(text);
    if (everything || this.#keys) {
      const skeleton = skeletonOf(text);
      findings = findings.concat(this.#keys?.find(text, skeleton) ?? []);
      if (everything) {
        findings = findings.concat(
          findPersonal(text),
          findPlaces(text),
          findNames(this.#names, text, skeleton),
          findInjection(text, skeleton),
        );
      }
    }
    if (layers) findings = findings.concat(this.#findHidden(text, everything, layers - 1));
    for (const finding of findings) moveBack(finding, view, source);
    return findings;
  }

  #findHidden(source: string, everything: boolean, layers: number): Finding[] {
    const { text, pieces } = unwrap(source);
    if (!text) return [];
    let index = 0;
    return tidy(this.#find(text, everything, layers)).map((finding) => {
      while ((pieces[index + 1]?.at ?? Infinity) <= finding.start) index++;
      return { ...finding, start: pieces[index]?.start ?? 0, end: pieces[index]?.end ?? source.length };
    });
  }
}
