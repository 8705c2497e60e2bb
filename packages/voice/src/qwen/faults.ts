import { SaysoError } from '@sayso/protocol/errors';

/** The provider's own words are only matched, never passed on: they could quote the key. */
const MESSAGES = {
  provider_account:
    'Alibaba refused because of the account. Check its balance and quota, and that it may use this model.',
  provider_broke: 'Qwen answered in a way that Sayso does not accept, so the turn was ended. Try again.',
  provider_busy: 'Qwen is busy, or this key is over its rate. Wait a minute, then try again.',
  provider_dropped:
    'Qwen hung up before it was ready, as it does for a model that it does not know. Check the model and the region.',
  provider_failed: 'Qwen failed, or the connection dropped. Try again.',
  provider_filtered: 'Alibaba’s content filter refused this turn. Record on the device instead.',
  provider_key: 'Alibaba refused the key. Check it, and that it belongs to this region and workspace.',
  provider_model: 'Qwen does not know this model. Check its name and the region.',
  provider_slow: 'Qwen did not answer in time. Try again.',
  provider_tool: 'Qwen tried to use a tool. Nothing was run. Ask in another way.',
  provider_voice: 'Qwen refused the voice. Choose one that belongs to this model.',
  too_short: 'That was too short. Ask again, and speak for a second or more.',
} as const;

export type Fault = keyof typeof MESSAGES;

/** The first that matches wins. Only `message` is dependable, so codes and messages are searched together. */
const SIGNS: readonly [RegExp, Fault][] = [
  [/buffer too small|no audio|no user message/i, 'too_short'],
  [/\bvoice\b/i, 'provider_voice'],
  [/DataInspection|inappropriate/i, 'provider_filtered'],
  [/Arrearage|Overdue|NotPurchased|Unpurchased|FreeTier|Model\.AccessDenied/i, 'provider_account'],
  [/model.{0,80}not.?(exist|found)/i, 'provider_model'],
  [/Invalid.?Api.?Key|NOT AUTHORIZED|AccessDenied/i, 'provider_key'],
  [/Throttling|rate.?limit/i, 'provider_busy'],
  [/timeout/i, 'provider_slow'],
];

const BY_STATUS: Partial<Record<number, Fault>> = {
  401: 'provider_key',
  403: 'provider_key',
  404: 'provider_model',
  429: 'provider_busy',
};

export function fault(code: Fault): SaysoError {
  return new SaysoError(code, MESSAGES[code]);
}

/** From an error event, a close reason, or the status and body of a refused upgrade. */
export function faultFrom(words: string, status = 0, otherwise: Fault = 'provider_failed'): SaysoError {
  const start = words.slice(0, 2000);
  return fault(SIGNS.find(([sign]) => sign.test(start))?.[1] ?? BY_STATUS[status] ?? otherwise);
}
