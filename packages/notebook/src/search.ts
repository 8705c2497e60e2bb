import type { Note } from '@sayso/protocol';

const PREVIEW_CHARACTERS = 180;
const LEAD_IN_CHARACTERS = 40;

/** Ignores case, accents, width and the kind of apostrophe. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[‘’]/g, "'")
    .replaceAll('ς', 'σ');
}

export function termsOf(search: string): string[] {
  return [...new Set(fold(search).split(/\s+/))].filter((term) => term !== '');
}

/** The start of a note, or the words around `term` when it lies further in. */
export function previewOf(text: string, term?: string): string {
  let start = 0;
  if (term !== undefined) {
    const folded = fold(text);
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

/** The folded text of every note, in memory only. */
export class SearchIndex {
  readonly #texts = new Map<string, { id: string; text: string; backups: number }>();

  get size(): number {
    return this.#texts.size;
  }

  set({ id, text, backups }: Note): void {
    this.#texts.set(id, { id, text: fold(text), backups });
  }

  count(isWanted: (note: { id: string; backups: number }) => boolean): number {
    return [...this.#texts.values()].filter(isWanted).length;
  }

  delete(id: string): void {
    this.#texts.delete(id);
  }

  /** The newest `limit` notes before `past` that hold every term. */
  find(terms: readonly string[], limit: number, past?: string): string[] {
    const found: string[] = [];
    for (const { id, text } of this.#texts.values()) {
      if ((past === undefined || id < past) && terms.every((term) => text.includes(term))) found.push(id);
    }
    return found.sort().slice(-limit).reverse();
  }
}
