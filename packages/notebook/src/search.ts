import type { Note, NoteSummary } from '@sayso/protocol';

const PREVIEW_CHARACTERS = 180;
const LEAD_IN_CHARACTERS = 40;

/** Letters that people type without their marks, but that Unicode does not take apart. */
const PLAIN: Record<string, string> = {
  '‘': "'",
  '’': "'",
  ς: 'σ',
  ß: 'ss',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  æ: 'ae',
  œ: 'oe',
  ى: 'ي',
  ة: 'ه',
};
const MARKED = new RegExp(String.raw`[\p{M}\p{Cf}\u0640${Object.keys(PLAIN).join('')}]`, 'gu');

/** Ignores case, accents, width, invisible characters and the kind of apostrophe. */
export function fold(text: string): string {
  if (!/[^\t-~]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(MARKED, (letter) => PLAIN[letter] ?? '')
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

export function termsOf(search: string): string[] {
  return [...new Set(fold(search).split(/\s+/))].filter((term) => term !== '');
}

export function summaryOf(
  { id, text, heard, createdAt, details, files = [] }: Note,
  words?: readonly string[],
): NoteSummary {
  return {
    id,
    heard,
    createdAt,
    preview: previewOf(text, words),
    happenedOn: details?.happenedOn,
    hasFiles: files.length > 0,
  };
}

/** The start of a note, or what lies around the first of `words` that it has, when that is further in. */
export function previewOf(text: string, words: readonly string[] = []): string {
  let start = 0;
  if (words.length > 0) {
    const folded = fold(text);
    const term = words.find((word) => folded.includes(word)) ?? '';

    // Folding changes lengths a little, so the place is scaled back.
    const place = Math.round((folded.indexOf(term) * text.length) / folded.length);
    if (place > 1.5 * LEAD_IN_CHARACTERS) {
      const leadIn = place - LEAD_IN_CHARACTERS;
      start = leadIn + text.slice(leadIn, place).search(/\s/) + 1;
    }
  }
  const rest = text.slice(start).trimStart();
  const preview = rest
    .slice(0, PREVIEW_CHARACTERS)
    .replace(/\s+/g, ' ')
    .replace(/\p{Surrogate}/gu, '');
  return (start > 0 ? '…' : '') + preview + (rest.length > PREVIEW_CHARACTERS ? '…' : '');
}
