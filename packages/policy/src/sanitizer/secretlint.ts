import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Finding } from './finding.ts';

/** The part of secretlint's rule interface that these rules use. Its own engine is asynchronous. */
interface RuleCreator {
  readonly meta: { readonly id: string };
  create(
    context: { createTranslator(): () => undefined; report(found: { range: [number, number] }): void },
    options: object,
  ): { file(source: { content: string }): unknown };
}

/**
 * `gcp` reads files, and `filter-comments` would let the text switch the scan off. The others span words,
 * or backtrack heavily, and `credentials.ts` covers what they find.
 */
const LEFT_OUT = /-(?:gcp|filter-comments|aws|privatekey|basicauth|database-connection-string|sendgrid)$/;
/** Every token that the remaining rules know is one such run. */
const CANDIDATE = /[\w./+=:-]{20,1400}/g;

let reported: Finding[] = [];
let checks: ReturnType<RuleCreator['create']>[] | undefined;

function start(creator: RuleCreator): ReturnType<RuleCreator['create']> {
  const rule = creator.meta.id.replace('@secretlint/secretlint-rule-', 'secretlint/');
  return creator.create(
    {
      createTranslator: () => () => undefined,
      report: ({ range: [start, end] }) => reported.push({ kind: 'credential', rule, start, end }),
    },
    {},
  );
}

export function findWithSecretlint(text: string): Finding[] {
  const pieces: string[] = [];
  const shifts: { from: number; by: number }[] = [];
  let length = 0;
  for (const { 0: piece, index } of text.matchAll(CANDIDATE)) {
    pieces.push(piece);
    shifts.push({ from: length, by: index - length });
    length += piece.length + 1;
  }
  if (!length) return [];
  checks ??= (rules as unknown as readonly RuleCreator[])
    .filter(({ meta }) => !LEFT_OUT.test(meta.id))
    .map(start);
  const content = pieces.join('\n');
  for (const check of checks) check.file({ content });
  const findings = reported.sort((a, b) => a.start - b.start);
  reported = [];
  let piece = 0;
  for (const finding of findings) {
    while ((shifts[piece + 1]?.from ?? Infinity) <= finding.start) piece++;
    finding.start += shifts[piece]?.by ?? 0;
    finding.end += shifts[piece]?.by ?? 0;
  }
  return findings;
}
