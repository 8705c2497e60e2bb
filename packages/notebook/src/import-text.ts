import { MAX_NOTE_CHARACTERS } from '@sayso/protocol/limits';

export type TextProblem = 'not_utf8' | 'empty' | 'too_long';

/** The note that a text or Markdown file holds. Another encoding is refused, since a guess could change its words. */
export async function textIn(file: Blob): Promise<{ text: string } | { problem: TextProblem }> {
  if (file.size > 4 * MAX_NOTE_CHARACTERS) return { problem: 'too_long' };
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n').trimEnd();
  } catch {
    return { problem: 'not_utf8' };
  }
  if (text.includes('\0')) return { problem: 'not_utf8' };
  if (text.length > MAX_NOTE_CHARACTERS) return { problem: 'too_long' };
  return text === '' ? { problem: 'empty' } : { text };
}
