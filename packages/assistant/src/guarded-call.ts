// The only code that reaches a text model. It holds every adapter to the deadlines, the cap and the token limits.
import type { Secret } from '@sayso/crypto';
import { estimateTokens, redeem, type Clock, type Grant, type Usage } from '@sayso/policy';
import { SaysoError, type ChatCall, type ErrorCode } from '@sayso/protocol';
import { createParser } from 'eventsource-parser';
import type { Adapter, Prompt } from './adapters/adapter.ts';
import { Answer } from './answer.ts';
import { ADAPTERS } from './model.ts';

const FIRST_TOKEN_SECONDS = 30;
const ANSWER_SECONDS = 300;
const MIN_ANSWER_TOKENS = 64;
const MAX_ANSWER_TOKENS = 8192;
/** The longest answer, one byte to an event, is about half of this. */
const MAX_WIRE_BYTES = 32 * 1024 * 1024;
const MAX_EVENT_BYTES = 1024 * 1024;

const FAULTS: Record<number, ErrorCode> = {
  401: 'model_key',
  403: 'model_key',
  404: 'model_unknown',
  429: 'model_busy',
  503: 'model_busy',
  529: 'model_busy',
};

/** One request to the granted address. Aborting `signal` destroys the connection. */
export type PostToModel = (
  grant: Grant<ChatCall>,
  request: { headers: Record<string, string>; body: string },
  signal: AbortSignal,
) => Promise<{ status: number; retryAfter: string | undefined; body: AsyncIterable<Uint8Array> }>;

export interface CallPorts {
  readonly post: PostToModel;
  readonly clock: Clock;
  readonly usage: Usage;
}

export interface Wanted {
  readonly prompt: Prompt;
  readonly key: Secret | undefined;
  /** Whose daily limit it counts against. */
  readonly who: string;
  /** The conversation's own, which this lowers. */
  readonly budget: { tokens: number };
  onText(text: string): Promise<void>;
}

/** The least that a call with this prompt must be able to spend. */
export const leastTokensFor = (prompt: Prompt): number =>
  estimateTokens(JSON.stringify(prompt)) + MIN_ANSWER_TOKENS;

function secondsIn(retryAfter: string | undefined, now: number): number | undefined {
  const seconds = /^\d+$/.test(retryAfter ?? '')
    ? Number(retryAfter)
    : (Date.parse(retryAfter ?? '') - now) / 1000;
  return seconds > 0 ? Math.min(Math.ceil(seconds), 86_400) : undefined;
}

async function read(
  body: AsyncIterable<Uint8Array>,
  adapter: Adapter,
  answer: Answer,
  onText: (text: string) => Promise<void>,
): Promise<void> {
  const decoder = new TextDecoder();
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  let [bytes, sinceEvent] = [0, 0];
  for await (const chunk of body) {
    if ((bytes += chunk.length) > MAX_WIRE_BYTES || (sinceEvent += chunk.length) > MAX_EVENT_BYTES)
      throw new SaysoError('model_failed', 'The provider sent too much.');
    parser.feed(decoder.decode(chunk, { stream: true }));
    if (events.length > 0) sinceEvent = 0;
    let text = '';
    try {
      for (const data of events.splice(0))
        for (const piece of data ? adapter.read(data) : []) if (!answer.isOver) text += answer.take(piece);
    } catch (error) {
      throw error instanceof SaysoError
        ? error
        : new SaysoError('model_failed', 'The provider’s answer could not be read.');
    } finally {
      await onText(text);
    }
    if (answer.isOver) return;
  }
  if (!answer.isFinished)
    throw new SaysoError(
      answer.hasBegun ? 'model_dropped' : 'model_failed',
      'The provider’s answer was not whole.',
    );
}

export async function guardedCall(
  grant: Grant<ChatCall>,
  { prompt, key, who, budget, ...wanted }: Wanted,
  { post, clock, usage }: CallPorts,
): Promise<Answer> {
  const { action, signal } = redeem(grant, 'chat_call');
  const adapter = ADAPTERS[action.api];
  const least = leastTokensFor(prompt);
  const input = least - MIN_ANSWER_TOKENS;
  if (budget.tokens < least) throw new SaysoError('over_budget', 'This conversation has used its tokens.');
  const reservation = await usage.reserve(who, least, Math.min(budget.tokens, input + MAX_ANSWER_TOKENS));
  const maxTokens = reservation.tokens - input;
  const answer = new Answer(input, maxTokens);

  const ended = new AbortController();
  signal.addEventListener('abort', () => ended.abort(signal.reason), ended);
  const tooSlow = (): void => ended.abort(new SaysoError('model_slow', 'The model took too long.'));
  const timers = [
    clock.after(FIRST_TOKEN_SECONDS * 1000, () => answer.hasBegun || tooSlow()),
    clock.after(ANSWER_SECONDS * 1000, tooSlow),
  ];
  const sending = { isCharged: false };
  const exchange = async (): Promise<void> => {
    signal.throwIfAborted();
    const headers = {
      'content-type': 'application/json',
      accept: 'text/event-stream',
      ...adapter.headers(key),
    };
    sending.isCharged = true;
    const { status, retryAfter, body } = await post(
      grant,
      { headers, body: JSON.stringify(adapter.body(action, prompt, maxTokens)) },
      ended.signal,
    );
    sending.isCharged = status === 200;
    if (!sending.isCharged)
      throw new SaysoError(
        FAULTS[status] ?? 'model_failed',
        `The provider refused (status ${status}).`,
        secondsIn(retryAfter, clock.now()),
      );
    await read(body, adapter, answer, (text) =>
      ended.signal.aborted ? Promise.resolve() : wanted.onText(text),
    );
  };
  try {
    // The deadline holds even if the transport ignores its signal.
    await new Promise<void>((resolve, reject) => {
      ended.signal.addEventListener('abort', () => reject(ended.signal.reason as SaysoError));
      exchange().then(resolve, reject);
    });
    return answer;
  } catch (error) {
    if (!(error instanceof SaysoError)) throw new SaysoError('model_dropped', 'The provider hung up.');
    if (['model_unreachable', 'provider_untrusted', 'proxy_failed'].includes(error.code))
      sending.isCharged = false;
    throw error;
  } finally {
    for (const cancel of timers) cancel();
    ended.abort();
    const spent = sending.isCharged ? answer.tokens : 0;
    budget.tokens -= spent;
    await reservation.settle(spent);
  }
}
