import type { Finding } from './finding.ts';

/**
 * To keep a scan linear, a repetition is either bounded or can begin only once in a run of its characters.
 * Write `x{8}x*` for `x{8,}`, which overflows V8's stack on a run of some megabytes.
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

const MARGIN = 64;

/** For rules that can only match close to `sign`, which is quicker to look for than all of them. */
export function applyNear(
  sign: RegExp,
  kind: Finding['kind'],
  rules: readonly Rule[],
  text: string,
): Finding[] {
  const windows: { from: number; to: number }[] = [];
  for (const { 0: found, index } of text.matchAll(sign)) {
    const last = windows[windows.length - 1];
    const to = index + found.length + MARGIN;
    if (last && index - MARGIN <= last.to) last.to = to;
    else windows.push({ from: Math.max(0, index - MARGIN), to });
  }
  return windows.flatMap(({ from, to }) => {
    const findings = applyRules(kind, rules, text.slice(from, to));
    for (const finding of findings) {
      finding.start += from;
      finding.end += from;
    }
    return findings;
  });
}
