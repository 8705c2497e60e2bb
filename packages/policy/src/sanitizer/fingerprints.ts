import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Secret } from '@sayso/crypto';
import type { Finding } from './finding.ts';
import { letterOf, moveBack, skeletonOf, symbolOf, translate, type Skeleton } from './fold.ts';

/**
 * Without the key this reveals about how long the secret is. With the key it reveals two bits of each
 * character, and confirms a guess. Those bits let a stream release text that cannot begin the secret: a
 * hash of the whole would hold back the secret's full length of every answer.
 */
export interface Fingerprint {
  /** HMAC-SHA-256 of the secret's skeleton, in hex. */
  readonly mac: string;
  /** Each character's class, masked. Empty for a secret too short to look for. */
  readonly outline: string;
  /** Punctuation counts, because the letters and digits alone are too few. */
  readonly symbols: boolean;
}

const SHORTEST = 8;
const CLASSES = 4;

function derive(key: Uint8Array, label: string, data: Uint8Array): Uint8Array {
  return hmac(sha256, key, concatBytes(utf8ToBytes(`sayso fingerprint 1 ${label}\0`), data));
}

function keystream(key: Uint8Array, label: string, length: number): Uint8Array {
  const blocks = Array.from({ length: Math.ceil(length / 32) }, (_, i) =>
    derive(key, label, utf8ToBytes(String(i))),
  );
  return concatBytes(...blocks);
}

function mask(bytes: Uint8Array, key: Uint8Array, mac: string): Uint8Array {
  const stream = keystream(key, `mask ${mac}`, bytes.length);
  return bytes.map((byte, i) => byte ^ (stream[i] ?? 0));
}

/** Deals ASCII into classes numbered from 1, evenly among the digits and among the letters. */
function classesOf(key: Uint8Array): Uint8Array {
  const ranks = keystream(key, 'classes', 128);
  const group = (unit: number): number => (letterOf(unit) !== unit ? 0 : unit < 0x3a ? 1 : 2);
  const classes = new Uint8Array(128);
  Array.from(classes.keys())
    .sort((a, b) => group(a) - group(b) || (ranks[a] ?? 0) - (ranks[b] ?? 0))
    .forEach((unit, place) => (classes[unit] = 1 + (place % CLASSES)));
  return classes;
}

export function fingerprintOf(secret: Secret, key: Uint8Array): Fingerprint {
  // SECURITY: only a MAC and masked classes leave this call, and the working copies are zeroed.
  return secret.expose((bytes) => {
    const symbols = bytes.reduce((count, byte) => count + (letterOf(byte) ? 1 : 0), 0) < SHORTEST;
    const keep = symbols ? symbolOf : letterOf;
    const plain = bytes.filter((byte) => keep(byte) !== 0);
    plain.forEach((byte, i) => (plain[i] = keep(byte)));
    const mac = bytesToHex(hmac(sha256, derive(key, 'mac', new Uint8Array()), plain));
    const classes = classesOf(key);
    plain.forEach((byte, i) => (plain[i] = classes[byte] ?? 0));
    const searchable = bytes.length >= SHORTEST && plain.length >= SHORTEST / 2;
    const outline = searchable ? bytesToHex(mask(plain, key, mac)) : '';
    plain.fill(0);
    return { mac, outline, symbols };
  });
}

/** Follows one secret through a stream of folded units. */
export interface Follower {
  /** Gives where the secret would have begun if it ended at this unit, or Infinity. */
  step(unit: number, position: number): number;
  /** Where the earliest unfinished match began, or Infinity. */
  earliest(): number;
}

export class VaultKeys {
  readonly #macKey: Uint8Array;
  readonly #classes: Uint8Array;
  readonly #prints: readonly Fingerprint[];

  constructor(fingerprints: readonly Fingerprint[], key: Uint8Array) {
    this.#macKey = derive(key, 'mac', new Uint8Array());
    this.#classes = classesOf(key);
    this.#prints = fingerprints
      .filter(({ outline }) => outline)
      .map((print) => ({
        ...print,
        outline: String.fromCharCode(...mask(hexToBytes(print.outline), key, print.mac)),
      }));
  }

  find(text: string, letters: Skeleton): Finding[] {
    return [false, true].flatMap((symbols) => {
      const prints = this.#prints.filter((print) => print.symbols === symbols);
      return prints.length ? this.#search(text, symbols ? skeletonOf(text, symbolOf) : letters, prints) : [];
    });
  }

  followers(): Follower[] {
    return this.#prints.map(({ outline, symbols }) => {
      let partial: { start: number; matched: number }[] = [];
      return {
        step: (unit, position) => {
          const kept = (symbols ? symbolOf : letterOf)(unit);
          if (!kept) return Infinity;
          const found = this.#classes[kept];
          if (!partial.length && outline.charCodeAt(0) !== found) return Infinity;
          partial.push({ start: position, matched: 0 });
          partial = partial.filter((match) => outline.charCodeAt(match.matched++) === found);
          return (partial[0]?.matched === outline.length ? partial.shift()?.start : undefined) ?? Infinity;
        },
        earliest: () => partial[0]?.start ?? Infinity,
      };
    });
  }

  #search(text: string, skeleton: Skeleton, prints: readonly Fingerprint[]): Finding[] {
    const findings: Finding[] = [];
    const classes = translate(skeleton, this.#classes, 0);
    const macs = new Map<string, string>();
    for (const { outline, mac } of prints) {
      for (let start = classes.indexOf(outline); start >= 0; start = classes.indexOf(outline, start + 1)) {
        const end = start + outline.length;
        const candidate = skeleton.text.slice(start, end);
        if (!macs.has(candidate))
          macs.set(candidate, bytesToHex(hmac(sha256, this.#macKey, utf8ToBytes(candidate))));
        if (macs.get(candidate) !== mac) continue;
        const finding: Finding = { kind: 'credential', rule: 'vault-key', start, end };
        moveBack(finding, skeleton, text);
        findings.push(finding);
      }
    }
    return findings;
  }
}
