import { fold } from './search.ts';

const SHORTEST_WITH_TYPO = 4;
/** From this length a near miss is rarely another word, so it counts even beside exact matches. */
const ALWAYS_NEAR = 7;
const TWO_TYPOS = 9;

/** Whether `word` is, or starts with, `term` after `typos` insertions, deletions, changes or swaps. */
function isNear(term: string, i: number, word: string, j: number, typos: number, isWhole: boolean): boolean {
  for (; i < term.length && term[i] === word[j]; j++) i++;
  if (i === term.length && !(isWhole && /\p{L}/u.test(word[j] ?? ''))) return true;
  if (typos === 0) return false;
  const after = (inTerm: number, inWord: number): boolean =>
    i + inTerm <= term.length && isNear(term, i + inTerm, word, j + inWord, typos - 1, isWhole);
  return (
    after(1, 1) ||
    after(1, 0) ||
    after(0, 1) ||
    (term[i] === word[j + 1] && term[i + 1] === word[j] && after(2, 2))
  );
}

export interface Match {
  /** 1 at the number of each text that has the term. */
  readonly found: Uint8Array;
  /** The words that it was taken for. */
  readonly nearWords: readonly string[];
}

/** Which texts hold which words. Text is cut only at spaces, so any part of a word, and Chinese, can be found. */
export class Words {
  readonly #places = new Map<string, number[]>();
  #count = 0;

  /** Returns the text's number. */
  add(text: string): number {
    const number = this.#count++;
    for (const word of fold(text).split(/\s+/)) {
      const places = this.#places.get(word);
      if (!places) this.#places.set(word, [number]);
      else if (places[places.length - 1] !== number) places.push(number);
    }
    return number;
  }

  /** `isLive` says which texts still count. */
  match(term: string, isLive: (number: number) => boolean): Match {
    const found = new Uint8Array(this.#count);
    const mark = (isWanted: (word: string) => boolean): string[] => {
      const words = [];
      for (const [word, places] of this.#places) {
        if (!isWanted(word) || !places.some(isLive)) continue;
        for (const number of places) found[number] = 1;
        words.push(word);
      }
      return words;
    };
    const isExact = mark((word) => word.includes(term)).length > 0;
    // One wrong digit or ideograph is another thing altogether.
    const canHaveTypos =
      term.length >= (isExact ? ALWAYS_NEAR : SHORTEST_WITH_TYPO) && /^[^\P{L}\p{Script=Han}]+$/u.test(term);
    if (!canHaveTypos) return { found, nearWords: [] };
    const typos = !isExact && term.length >= TWO_TYPOS ? 2 : 1;
    const isWhole = isExact || term.length === SHORTEST_WITH_TYPO;
    return {
      found,
      nearWords: mark(
        (word) =>
          word.length >= term.length - typos &&
          isNear(term, 0, word, Math.max(0, word.search(/\p{L}/u)), typos, isWhole),
      ),
    };
  }
}
