import { SaysoError, type Bot } from '@sayso/protocol';
import { parseToml } from '@sayso/protocol/toml';
import { Cron } from 'croner';
import * as z from 'zod';
import { isDistinct, jsonTable, name, path } from '../manifest.ts';
import { tidyTag } from '@sayso/protocol/tag';

/** In the host's own time zone. Undefined if it never comes round again. */
export function nextTime(schedule: string, after: number): number | undefined {
  return new Cron(schedule, { paused: true }).nextRun(new Date(after))?.getTime();
}

function isSchedule(text: string): boolean {
  try {
    return (
      /^(@\w+|\S+(\s+\S+){4})$/.test(text) && !text.includes(':') && nextTime(text, Date.now()) !== undefined
    );
  } catch {
    return false;
  }
}

const trigger = z.discriminatedUnion(
  'type',
  [
    z.strictObject({ type: z.literal('manual') }),
    z.strictObject({
      type: z.literal('cron'),
      schedule: z
        .string('must be in quotes')
        .trim()
        .max(100)
        .refine(isSchedule, 'must be five cron fields, such as "0 9 * * 1-5"'),
      jitter_minutes: z.int('must be a whole number of minutes, up to 720').min(0).max(720).optional(),
    }),
    z.strictObject({
      type: z.literal('note'),
      tag: z.string('must be in quotes').overwrite(tidyTag).min(1).max(60),
    }),
    z.strictObject({ type: z.literal('file'), path }),
  ],
  'must be "manual", "cron", "note" or "file"',
);

const step = z.strictObject({
  name: name.refine((text) => !['trigger', 'previous'].includes(text), 'is reserved').optional(),
  connector: name,
  action: name,
  input: jsonTable.optional(),
});

const bot = z.strictObject({
  name,
  trigger: trigger.default({ type: 'manual' }),
  steps: z
    .array(step, 'must be one or more [[steps]] tables')
    .min(1)
    .max(20)
    .refine((all) => isDistinct(all.map((each) => each.name)), 'must each have a different name'),
});

export function botRefusal(line: number | undefined, problem: string): SaysoError {
  return new SaysoError('bad_bot', `The bot${line ? `, line ${line}` : ''}: ${problem}`);
}

export function parseBot(toml: string): Bot {
  return parseToml(toml, bot, botRefusal);
}
