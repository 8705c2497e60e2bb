import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import {
  DEFAULT_OUTWARD,
  language,
  panicTaps,
  policy,
  profile,
  SaysoError,
  shortcut,
  title,
  type Outward,
  type Policy,
} from '@sayso/protocol';
import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { explainDiskError, ifMissing } from './adapters/disk-errors.ts';
import { OUTWARD_KEYS } from './config-keys.ts';

const MAX_CONFIG_BYTES = 64 * 1024;

/** Each table's keys, and the setting that each one proposes. */
const POLICY_TABLES = {
  sentinel: {
    circuit_breaker_failures: 'breakerFailures',
    circuit_breaker_minutes: 'breakerMinutes',
    rate_limit_per_minute: 'asksPerMinute',
    dead_man_actions: 'deadManActions',
    approval_timeout_seconds: 'approvalSeconds',
    approval_needs_passphrase: 'askPassphrase',
  },
  shell: { timeout_seconds: 'commandSeconds', max_output_mib: 'commandOutputMiB' },
  audit: { retention_days: 'activityDays' },
} as const;

function policyTable(settings: Record<string, keyof Policy>): z.ZodType<Partial<Policy>> {
  const keys = Object.entries(settings);
  return z
    .strictObject(
      Object.fromEntries(keys.map(([key, name]) => [key, policy.shape[name].optional()])),
      'must be a table, with its name in [brackets]',
    )
    .transform((table) =>
      Object.fromEntries(keys.flatMap(([key, name]) => (key in table ? [[name, table[key]]] : []))),
    )
    .default({});
}

const flag = z.boolean('must be true or false, without quotes').default(false);

const configSchema = z
  .strictObject({
    port: z.int('must be a whole number from 1 to 65535, without quotes').min(1).max(65_535).default(4870),
    disguise: profile.default(DEFAULT_OUTWARD.profile),
    title: title.default(DEFAULT_OUTWARD.title),
    language: language.default(DEFAULT_OUTWARD.language),
    hide_shortcut: shortcut.default(DEFAULT_OUTWARD.hideShortcut),
    system_shortcut: flag,
    panic_taps: panicTaps.default(DEFAULT_OUTWARD.panicTaps),
    panic_armed: flag,
    ephemeral: flag,
    sentinel: policyTable(POLICY_TABLES.sentinel),
    shell: policyTable(POLICY_TABLES.shell),
    audit: policyTable(POLICY_TABLES.audit),
  })
  .transform((table) => ({
    port: table.port,
    outward: Object.fromEntries(
      Object.entries(OUTWARD_KEYS).map(([name, key]) => [name, table[key]]),
    ) as unknown as Outward,
    policy: { ...table.sentinel, ...table.shell, ...table.audit },
  }));
export type Config = z.infer<typeof configSchema>;

function refusal(line: number | undefined, problem: string): SaysoError {
  return new SaysoError('bad_config', `config.toml${line ? `, line ${line}` : ''}: ${problem}`);
}

/** The parser keeps no positions, so this finds the first line after which the key exists. */
function lineOf(text: string, path: readonly PropertyKey[]): number {
  const lines = text.split('\n');
  const name = String(path.at(-1));
  const definesKey = (line: string, index: number): boolean => {
    if (!line.includes(name)) return false;
    try {
      const table: unknown = parse(`${lines.slice(0, index + 1).join('\n')}\n`);
      return (
        path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], table) !==
        undefined
      );
    } catch {
      // The value carries on over the next lines.
      return !line.trimStart().startsWith('#');
    }
  };
  return lines.findIndex(definesKey) + 1;
}

/** Values are never quoted back, in case someone typed a secret. */
export function parseConfig(saved: string): Config {
  const text = saved.replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw refusal(undefined, 'this looks like UTF-16. Save it as UTF-8.');
  const keyLine =
    text
      .split('\n')
      .findIndex((line) => /\bsk-[\w-]{8}|^(?!\s*title\s*=)[^#]*(key|secret|token)["']?\s*=/i.test(line)) + 1;
  if (keyLine > 0) {
    throw refusal(
      keyLine,
      'a key does not belong here, where any program can read it. Delete that line, get a new key, and add it in Settings or with "sayso provider add qwen".',
    );
  }
  let table: unknown;
  try {
    table = parse(text);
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
        : `${error.message.split('\n')[0] ?? ''}.`,
    );
  }
  const result = configSchema.safeParse(table);
  if (result.success) return result.data;
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  const isUnknown = issue.code === 'unrecognized_keys';
  const path = isUnknown ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const problem = isUnknown ? 'is not a setting. Check its spelling; names are in lower case' : issue.message;
  throw refusal(lineOf(text, path), `"${path.join('.')}" ${problem}.`);
}

export async function readConfigText(folder: string): Promise<string> {
  const path = join(folder, 'config.toml');
  const stats = await stat(path).catch(ifMissing).catch(explainDiskError);
  if (!stats) return '';
  if (!stats.isFile() || stats.size > MAX_CONFIG_BYTES)
    throw refusal(undefined, 'it must be a file of at most 64 KiB.');
  return new TextDecoder().decode(await readFile(path).catch(explainDiskError));
}

export async function readConfig(folder: string): Promise<Config> {
  return parseConfig(await readConfigText(folder));
}
