import * as z from 'zod';
import { fault, faultFrom } from './faults.ts';

const TRANSCRIPTION = 'conversation.item.input_audio_transcription';

const text = z.string();
/** Both are compared with the first of their kind, when they are there. */
const ids = z.object({
  itemId: text.optional().catch(undefined),
  responseId: text.optional().catch(undefined),
});
const item = z.object({
  type: text.optional(),
  content: z.array(z.object({ transcript: text.nullish(), text: text.nullish() })).nullish(),
});
const format = z
  .object({ format: z.object({ type: text.optional(), sample_rate: z.number().optional() }).nullish() })
  .nullish();

/** Only the fields that are used. The rest are dropped, and so is every event that is not named here. */
const known = z.discriminatedUnion('type', [
  z.object({
    type: z.literal([
      'session.created',
      'input_audio_buffer.committed',
      'input_audio_buffer.speech_started',
      `${TRANSCRIPTION}.failed`,
    ]),
  }),
  z.object({
    type: z.literal('session.updated'),
    session: z.object({
      turn_detection: z.unknown().optional(),
      modalities: z.array(text).nullish(),
      input_audio_format: text.nullish(),
      output_audio_format: text.nullish(),
      audio: z.object({ input: format, output: format }).nullish(),
    }),
  }),
  z.object({
    type: z.literal([`${TRANSCRIPTION}.delta`, `${TRANSCRIPTION}.text`]),
    text: text.nullish(),
    stash: text.nullish(),
  }),
  z.object({ type: z.literal(`${TRANSCRIPTION}.completed`), transcript: text }),
  z.object({
    type: z.literal(['conversation.item.created', 'response.output_item.added', 'response.output_item.done']),
    item,
  }),
  z.object({ type: z.literal(['response.audio_transcript.delta', 'response.text.delta']), delta: text }),
  z.object({ type: z.literal('response.audio.delta'), delta: text }),
  z.object({ type: z.literal('response.audio_transcript.done'), transcript: text }),
  z.object({
    type: z.literal('response.done'),
    response: z.object({
      status: text,
      status_details: z.unknown().optional(),
      output: z.array(item).nullish(),
    }),
  }),
]);
const KNOWN_TYPES = new Set<unknown>(known.options.flatMap(({ shape }) => [...shape.type.values]));

export type ServerEvent = z.infer<typeof known> & z.infer<typeof ids>;
export type SessionEcho = Extract<ServerEvent, { type: 'session.updated' }>['session'];

const TOOL = /function_call|mcp_/;

function parseJson(frame: string): Record<string, unknown> {
  try {
    return z.looseObject({}).parse(JSON.parse(frame));
  } catch {
    throw fault('provider_broke');
  }
}

/** Throws for an error, a tool call or a malformed frame. Undefined for an event that does not matter. */
export function readEvent(frame: string): ServerEvent | undefined {
  const raw = parseJson(frame);
  // An unknown model is reported with no envelope and no type.
  if (raw.type === 'error' || typeof raw.type !== 'string') throw faultFrom(frame);
  // No tools were declared, so none may be called. Listing them calls nothing.
  if (raw.type.startsWith('response.') && TOOL.test(raw.type)) throw fault('provider_tool');
  if (!KNOWN_TYPES.has(raw.type)) return undefined;
  const { data: event } = known.safeParse(raw);
  if (!event) throw fault('provider_broke');
  const items = 'item' in event ? [event.item] : 'response' in event ? (event.response.output ?? []) : [];
  if (items.some(({ type = '' }) => TOOL.test(type))) throw fault('provider_tool');
  const responseId = raw.response_id ?? (raw.response as { id?: unknown } | undefined)?.id;
  return { ...event, ...ids.parse({ itemId: raw.item_id, responseId }) };
}

/** Without the characters that could hide or reorder words once they are in a note. */
export function plainText(words: string): string {
  return words.replace(/(?![\n\t])[\p{Cc}\p{Surrogate}\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]/gu, '');
}

/** The echo leaves keys out, so only what is present is checked. */
export function isWhatWasAsked({
  turn_detection,
  modalities,
  input_audio_format,
  output_audio_format,
  audio,
}: SessionEcho): boolean {
  const [input, output] = [audio?.input?.format, audio?.output?.format];
  return (
    (turn_detection ?? null) === null &&
    (!modalities || [...new Set(modalities)].sort().join() === 'audio,text') &&
    [input_audio_format, output_audio_format, input?.type, output?.type].every((name) =>
      /^pcm(16|24)?$/.test(name ?? 'pcm'),
    ) &&
    (input?.sample_rate ?? 16_000) === 16_000 &&
    (output?.sample_rate ?? 24_000) === 24_000
  );
}
