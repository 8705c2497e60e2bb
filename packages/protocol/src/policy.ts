import * as z from 'zod';
import { NO_TOKEN_LIMIT } from './limits.ts';

function whole(min: number, max: number): z.ZodInt {
  return z.int(`must be a whole number from ${min} to ${max}, without quotes`).min(min).max(max);
}

const flag = z.boolean('must be true or false, without quotes');

const GLOB = 'must be a list of names such as ["files__read_file", "news__*"], with at most four * in each';
const globs = z
  .array(
    z
      .string(GLOB)
      .max(80, GLOB)
      .regex(/^[\w?-]*(\*[\w?-]*){0,4}$/, GLOB),
    GLOB,
  )
  .max(100);

export const policy = z.strictObject({
  breakerFailures: whole(1, 100),
  breakerMinutes: whole(1, 60),
  asksPerMinute: whole(1, 6000),
  deadManActions: whole(1, 100_000),
  approvalSeconds: whole(5, 600),
  askPassphrase: flag,
  commandSeconds: whole(1, 86_400),
  commandOutputMiB: whole(1, 4096),
  activityDays: whole(1, 3650),
  dailyTokens: whole(0, NO_TOKEN_LIMIT),
  toolWrites: flag,
  allowTools: globs,
  denyTools: globs,
  sanitizer: flag,
});
export type Policy = z.infer<typeof policy>;

export interface PolicyChange {
  readonly name: keyof Policy;
  readonly from: Policy[keyof Policy];
  readonly to: Policy[keyof Policy];
}
