import { MAX_TRANSCRIPT_BYTES } from '@sayso/protocol/limits';

/** What to add to `text` so that a recognised phrase follows it. */
export function spaced(text: string, phrase: string): string {
  return phrase === '' || text === '' || /\s$/.test(text.slice(-1)) ? phrase : ` ${phrase}`;
}

/** Undefined if it is more than a draft can carry. */
export function withinTranscriptLimit(transcript: string): string | undefined {
  return new TextEncoder().encode(JSON.stringify(transcript)).length <= MAX_TRANSCRIPT_BYTES
    ? transcript
    : undefined;
}
