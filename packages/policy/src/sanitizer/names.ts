import type { Finding } from './finding.ts';
import { fold, letterOf, moveBack, skeletonOf, type Skeleton } from './fold.ts';

/** Shorter names can be spelled by neighbouring words, as "Ana" is by "an a". */
const DISTINCTIVE = 7;
/** From Hebrew on, scripts join prefixes to a name or put no spaces around it. */
const FIRST_JOINED_SCRIPT = 0x590;

export interface Name {
  readonly letters: string;
  readonly gaps: number;
}

function gapsIn({ origins }: Skeleton, start: number, end: number): number {
  let gaps = 0;
  for (let at = start + 1; at < end; at++) if (origins[at] !== (origins[at - 1] ?? 0) + 1) gaps++;
  return gaps;
}

function isSpacedScript(unit: number): boolean {
  return unit < FIRST_JOINED_SCRIPT && letterOf(unit) > 0x39;
}

export function spellingsOf(name: string): Name[] {
  // Some Greek and Cyrillic letters look like one Latin letter as capitals and another when small.
  const spellings = [name, name.toUpperCase(), name.toLowerCase()].map((form) => skeletonOf(fold(form).text));
  return spellings
    .filter(({ text }, i) => text && spellings.findIndex((other) => other.text === text) === i)
    .map((skeleton) => ({ letters: skeleton.text, gaps: gapsIn(skeleton, 0, skeleton.text.length) }));
}

export function findNames(names: readonly Name[], text: string, skeleton: Skeleton): Finding[] {
  const findings: Finding[] = [];
  const joined = (at: number): boolean =>
    at > 0 &&
    at < text.length &&
    isSpacedScript(text.charCodeAt(at - 1)) &&
    isSpacedScript(text.charCodeAt(at));
  for (const { letters, gaps } of names) {
    for (let at = skeleton.text.indexOf(letters); at >= 0; at = skeleton.text.indexOf(letters, at + 1)) {
      const finding: Finding = { kind: 'personal', rule: 'name', start: at, end: at + letters.length };
      moveBack(finding, skeleton, text);
      if (joined(finding.start) || joined(finding.end)) continue;
      const found = letters.length < DISTINCTIVE ? gapsIn(skeleton, at, at + letters.length) : 0;
      if (found <= gaps || found === letters.length - 1) findings.push(finding);
    }
  }
  return findings;
}
