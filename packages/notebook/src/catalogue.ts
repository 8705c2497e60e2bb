import type { Labels, Note, NoteFilter } from '@sayso/protocol';
import { dayNumberOf, dayOf } from './details.ts';
import { termsOf } from './search.ts';
import { Words } from './words.ts';

export interface Card {
  readonly id: string;
  readonly number: number;
  readonly day: number;
  readonly notebook: string;
  readonly tags: readonly string[];
  readonly hasFiles: boolean;
  readonly backups: number;
}

type Order = NonNullable<NoteFilter['order']>;

const newestFirst = (a: Card, b: Card): number => (a.id < b.id ? 1 : -1);
const COMPARE: Record<Order, typeof newestFirst> = {
  recorded: newestFirst,
  happened: (a, b) => b.day - a.day || newestFirst(a, b),
};
const NO_TAGS: readonly string[] = [];

/** What is needed to find and order every note. It is in memory only. */
export class Catalogue {
  readonly #words = new Words();
  readonly #cards = new Map<string, Card>();
  readonly #live = new Set<number>();
  #sorted: Partial<Record<Order, Card[]>> = {};

  get size(): number {
    return this.#cards.size;
  }

  set(note: Note): void {
    const { id, text, details = {}, files = [], backups } = note;
    this.delete(id);
    const number = this.#words.add([text, ...Object.values(details).flat()].join(' '));
    const card = {
      id,
      number,
      backups,
      day: dayOf(note),
      notebook: details.notebook ?? '',
      tags: details.tags ?? NO_TAGS,
      hasFiles: files.length > 0,
    };
    this.#cards.set(id, card);
    this.#live.add(number);
    for (const [order, cards] of Object.entries(this.#sorted) as [Order, Card[]][]) {
      const at = cards.findIndex((other) => COMPARE[order](card, other) < 0);
      cards.splice(at === -1 ? cards.length : at, 0, card);
    }
  }

  /** Quicker than `set` for each, since the orders are made afresh. */
  setAll(notes: readonly Note[]): void {
    this.#sorted = {};
    for (const note of notes) this.set(note);
  }

  delete(id: string): void {
    const card = this.#cards.get(id);
    if (!card) return;
    this.#cards.delete(id);
    this.#live.delete(card.number);
    for (const cards of Object.values(this.#sorted)) cards.splice(cards.indexOf(card), 1);
  }

  count(isWanted: (card: Card) => boolean): number {
    let count = 0;
    for (const card of this.#cards.values()) if (isWanted(card)) count++;
    return count;
  }

  labels(): Labels {
    const [notebooks, tags] = [new Set<string>(), new Set<string>()];
    for (const card of this.#cards.values()) {
      if (card.notebook) notebooks.add(card.notebook);
      for (const tag of card.tags) tags.add(tag);
    }
    return { notebooks: [...notebooks].sort(), tags: [...tags].sort() };
  }

  /** The notes that hold every term and pass every filter, in order, and the words to show in their previews. */
  find({ search = '', notebook, tag, hasFiles, from, to, order = 'recorded' }: NoteFilter): {
    cards: readonly Card[];
    words: string[];
  } {
    const terms = termsOf(search);
    const matches = terms.map((term) => this.#words.match(term, (number) => this.#live.has(number)));
    const [first, last] = [from ? dayNumberOf(from) : -Infinity, to ? dayNumberOf(to) : Infinity];
    const all = (this.#sorted[order] ??= [...this.#cards.values()].sort(COMPARE[order]));
    const cards = all.filter(
      (card) =>
        matches.every(({ found }) => found[card.number]) &&
        card.day >= first &&
        card.day <= last &&
        (notebook === undefined || card.notebook === notebook) &&
        (tag === undefined || card.tags.includes(tag)) &&
        (!hasFiles || card.hasFiles),
    );
    return { cards, words: [...terms.slice(0, 1), ...(matches[0]?.nearWords.slice(0, 20) ?? [])] };
  }
}
