import * as z from 'zod';

function whole(min: number, max: number): z.ZodInt {
  return z.int(`must be a whole number from ${min} to ${max}, without quotes`).min(min).max(max);
}

export const policy = z.strictObject({
  breakerFailures: whole(1, 100),
  breakerMinutes: whole(1, 60),
  asksPerMinute: whole(1, 6000),
  deadManActions: whole(1, 100_000),
  approvalSeconds: whole(5, 600),
  askPassphrase: z.boolean('must be true or false, without quotes'),
  commandSeconds: whole(1, 86_400),
  commandOutputMiB: whole(1, 4096),
  activityDays: whole(1, 3650),
});
export type Policy = z.infer<typeof policy>;

export interface PolicyChange {
  readonly name: keyof Policy;
  readonly from: number | boolean;
  readonly to: number | boolean;
}
