import { parse, TomlError } from 'smol-toml';
import type * as z from 'zod';
import type { SaysoError } from './errors.ts';
import { isDeeperThan } from './json.ts';

export const MAX_TOML_BYTES = 64 * 1024;

/** Each costs a parse. */
const MAX_LINES_TRIED = 200;

const VALUE_HINT = ' Put text in quotes, and write true and false in lower case.';

export type Refusal = (line: number | undefined, problem: string) => SaysoError;

function valueAt(table: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], table);
}

/** The parser keeps no positions, so this finds the first line after which the key, or else its table, exists. */
export function lineOf(text: string, path: readonly PropertyKey[]): number | undefined {
  const name = path.findLast((key) => typeof key === 'string');
  if (name === undefined) return undefined;
  const lines = text.split('\n');
  const definesKey = (index: number): boolean => {
    try {
      const table: unknown = parse(`${lines.slice(0, index + 1).join('\n')}\n`);
      return valueAt(table, path) !== undefined;
    } catch {
      // The value carries on over the next lines.
      return (
        /^\s*["']?[\w-]+["']?\s*=\s*("""|'{3}|[[{])/.test(lines[index] ?? '') &&
        lines[index]?.split('=')[0]?.includes(name) === true
      );
    }
  };
  const candidates = [...lines.keys()].filter(
    (index) => lines[index]?.includes(name) && !lines[index].trimStart().startsWith('#'),
  );
  const found = candidates.slice(0, MAX_LINES_TRIED).find(definesKey);
  return found === undefined ? lineOf(text, path.slice(0, -1)) : found + 1;
}

/** With one kind of line end, and no byte-order mark. */
export function tidyToml(saved: string): string {
  return saved.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** A mistake is named by its line. Values are never quoted back, in case someone typed a secret. */
export function parseToml<T>(saved: string, schema: z.ZodType<T>, refusal: Refusal): T {
  if (saved.length > MAX_TOML_BYTES) throw refusal(undefined, 'it is longer than 64 KiB.');
  const text = tidyToml(saved);
  if (text.includes('\0')) throw refusal(undefined, 'this looks like UTF-16. Save it as UTF-8.');
  const garbled = text.split('\n').findIndex((line) => /^[^#]*\uFFFD/.test(line));
  if (garbled !== -1) throw refusal(garbled + 1, 'this is not UTF-8 text. Save it as UTF-8.');
  let table: unknown;
  try {
    table = parse(text, { maxDepth: 16 });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // Word processors and web pages put these in, and they look right.
    const hasLookalike = /[\u00a0\u200b\u2018\u2019\u201c\u201d]/.test(
      text.split('\n')[error.line - 1] ?? '',
    );
    throw refusal(
      error.line,
      hasLookalike
        ? 'it has a curly quote or a special space. Type the line again.'
        : `${error.message.split('\n')[0] ?? ''}.${error.message.includes('invalid value') ? VALUE_HINT : ''}`,
    );
  }
  if (isDeeperThan(16, table)) throw refusal(undefined, 'its tables are nested more than 16 deep.');
  const result = schema.safeParse(table);
  if (result.success) return result.data;
  // A misspelt name also leaves the right one missing, and is the cause.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues as [z.core.$ZodIssue])[0];
  const isUnknown = issue.code === 'unrecognized_keys';
  const path = isUnknown ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const problem = isUnknown
    ? 'is not a setting. Check its spelling; names are in lower case'
    : issue.code !== 'custom' && valueAt(table, path) === undefined
      ? 'is missing'
      : issue.message;
  const shown = path
    .filter((key) => typeof key === 'string')
    .join('.')
    .replace(/[^ -~]/g, '?')
    .slice(0, 100);
  throw refusal(lineOf(text, path), `"${shown}" ${problem}.`);
}
