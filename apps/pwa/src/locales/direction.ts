import { spoken } from './spoken.svelte.ts';

/** Keeps digits or English in their own order, inside a right-to-left sentence. */
export function leftToRight(text: string): string {
  return spoken.direction === 'rtl' ? `\u2066${text}\u2069` : text;
}
