import { estimateTokens, type Usage } from '@sayso/policy';
import {
  ANSWER_BYTES_PER_SECOND,
  MAX_ANSWER_SECONDS,
  MAX_SPEECH_SECONDS,
  type QwenAnswer,
} from '@sayso/protocol';
import { base64Bytes } from '../audio/pcm.ts';
import type { Listener, Speech } from './turn.ts';

/** An estimate. The rate differs between models. */
const TOKENS_PER_SECOND = 25;
const TEXT_TOKENS = 500;

/** The longest turn, which must fit in what is left of the day. */
export const TURN_TOKENS = (MAX_SPEECH_SECONDS + MAX_ANSWER_SECONDS) * TOKENS_PER_SECOND + TEXT_TOKENS;

type Ports = Parameters<Listener['run']>[1];

/** Counts a turn against the day's limit, by an estimate from its audio and words. */
export async function metered(
  usage: Usage,
  who: string,
  ports: Ports,
  run: (ports: Ports) => Promise<QwenAnswer>,
): Promise<QwenAnswer> {
  const reservation = await usage.reserve(who, TURN_TOKENS, TURN_TOKENS);
  const turn: { speech?: Speech; seconds: number; said: string } = { seconds: 0, said: '' };
  try {
    return await run({
      ...ports,
      onListening: (speech) => ports.onListening((turn.speech = speech)),
      onNews(news) {
        if (news.news === 'audio') turn.seconds += base64Bytes(news.pcm) / ANSWER_BYTES_PER_SECOND;
        if (news.news === 'said') turn.said += news.text;
        return ports.onNews(news);
      },
    });
  } finally {
    const seconds = turn.seconds + (turn.speech?.sentSeconds() ?? 0);
    await reservation.settle(Math.ceil(seconds * TOKENS_PER_SECOND) + estimateTokens(turn.said));
  }
}
