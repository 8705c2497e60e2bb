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
import { MAX_TOML_BYTES, parseToml, tidyToml } from '@sayso/protocol/toml';
import * as z from 'zod';
import { explainDiskError, ifMissing } from './adapters/disk-errors.ts';
import { OUTWARD_KEYS } from './config-keys.ts';

/** Each table's keys, and the setting that each one proposes. */
const POLICY_TABLES = {
  sentinel: {
    circuit_breaker_failures: 'breakerFailures',
    circuit_breaker_minutes: 'breakerMinutes',
    rate_limit_per_minute: 'asksPerMinute',
    dead_man_actions: 'deadManActions',
    approval_timeout_seconds: 'approvalSeconds',
    approval_needs_passphrase: 'askPassphrase',
    daily_token_limit: 'dailyTokens',
  },
  shell: { timeout_seconds: 'commandSeconds', max_output_mib: 'commandOutputMiB' },
  audit: { retention_days: 'activityDays' },
  tools: { writes_with_approval: 'toolWrites', allow: 'allowTools', deny: 'denyTools' },
} as const;

const TABLE = 'must be a table, with its name in [brackets]';

function policyTable(settings: Record<string, keyof Policy>): z.ZodType<Partial<Policy>> {
  const keys = Object.entries(settings);
  return z
    .strictObject(Object.fromEntries(keys.map(([key, name]) => [key, policy.shape[name].optional()])), TABLE)
    .transform((table) =>
      Object.fromEntries(keys.flatMap(([key, name]) => (key in table ? [[name, table[key]]] : []))),
    )
    .default({});
}

const botTable = z
  .strictObject(
    { sanitizer: policy.shape.sanitizer.optional(), tool_policy: policyTable(POLICY_TABLES.tools) },
    TABLE,
  )
  .transform(({ sanitizer, tool_policy }): Partial<Policy> => ({
    ...tool_policy,
    ...(sanitizer !== undefined && { sanitizer }),
  }))
  .default({});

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
    bot: botTable,
  })
  .transform((table) => ({
    port: table.port,
    outward: Object.fromEntries(
      Object.entries(OUTWARD_KEYS).map(([name, key]) => [name, table[key]]),
    ) as unknown as Outward,
    policy: { ...table.sentinel, ...table.shell, ...table.audit, ...table.bot },
  }));
export type Config = z.infer<typeof configSchema>;

function refusal(line: number | undefined, problem: string): SaysoError {
  return new SaysoError('bad_config', `config.toml${line ? `, line ${line}` : ''}: ${problem}`);
}

export function parseConfig(saved: string): Config {
  const text = tidyToml(saved);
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
  // In many languages 100.000 is a hundred thousand. To TOML it is a hundred.
  const dottedLine = text.split('\n').findIndex((line) => /^[\w\s.]+=\s*\d+\.\d{3}\b/.test(line)) + 1;
  if (dottedLine > 0) throw refusal(dottedLine, 'write a whole number with no dots, such as 100000.');
  return parseToml(text, configSchema, refusal);
}

export async function readConfigText(folder: string): Promise<string> {
  const path = join(folder, 'config.toml');
  const stats = await stat(path).catch(ifMissing).catch(explainDiskError);
  if (!stats) return '';
  if (!stats.isFile() || stats.size > MAX_TOML_BYTES)
    throw refusal(undefined, 'it must be a file of at most 64 KiB.');
  return new TextDecoder().decode(await readFile(path).catch(explainDiskError));
}

export async function readConfig(folder: string): Promise<Config> {
  return parseConfig(await readConfigText(folder));
}
