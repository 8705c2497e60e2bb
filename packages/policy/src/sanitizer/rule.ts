import type { Finding } from './finding.ts';

/**
 * To keep a scan linear, a repetition is either bounded or can begin only once in a run of its characters.
 * A group named `lead`, inside a lookbehind, extends the finding backwards. One named `value` must end the
 * match, and narrows the finding to itself.
 */
export interface Rule {
  readonly name: string;
  readonly pattern: RegExp;
  /** A number accepts only that many of the characters. */
  readonly accept?: (value: string, text: string, start: number) => boolean | number;
}

/** Joins the parts of a long pattern. */
export function pattern(flags: string, ...parts: (RegExp | string)[]): RegExp {
  return new RegExp(parts.map((part) => (typeof part === 'string' ? part : part.source)).join(''), flags);
}

export function anyOf(...choices: RegExp[]): string {
  return `(?:${choices.map(({ source }) => source).join('|')})`;
}

export function applyRules(kind: Finding['kind'], rules: readonly Rule[], text: string): Finding[] {
  const findings: Finding[] = [];
  for (const { name, pattern, accept } of rules) {
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      const value = match.groups?.value ?? match[0];
      const start = pattern.lastIndex - value.length;
      const verdict = accept?.(value, text, start) ?? true;
      if (!verdict) continue;
      if (verdict !== true) pattern.lastIndex = start + verdict;
      const lead = match.groups?.lead?.length ?? 0;
      findings.push({ kind, rule: name, start: start - lead, end: pattern.lastIndex });
    }
  }
  return findings;
}
