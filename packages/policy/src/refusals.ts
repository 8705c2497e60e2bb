import { SaysoError } from '@sayso/protocol';

const MESSAGES = {
  breaker_open: 'Several actions failed in a row, so requests are paused for a few minutes.',
  rate_limited: 'Too many requests in the last minute. Wait, then try again.',
  unattended: 'There have been many requests with nobody at the app. Click or type in Sayso, then try again.',
  queue_full: 'Too many requests are waiting or running. Answer some in Sayso, then try again.',
  no_app: 'No Sayso window is open to approve this. Open and unlock it, then try again.',
  no_passkey: 'Sayso has no passkey to approve this with. Add one in Settings, then try again.',
  too_long_to_show: 'This is too long to show whole, so it cannot be approved.',
  denied: 'Denied in Sayso.',
  timed_out: 'Nobody approved this in time.',
  cancelled: 'The program that asked went away.',
  locked: 'Sayso is locked. Unlock it, then try again.',
  revoked: 'The permission for this was withdrawn.',
} as const;

export function refusal(code: keyof typeof MESSAGES): SaysoError {
  return new SaysoError(code, MESSAGES[code]);
}
