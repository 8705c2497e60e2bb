import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';

const SUGGESTED_WORDS = 6;
/** The estimate slows down sharply with length, and a passphrase this long has been judged already. */
const JUDGED_CHARACTERS = 48;
/** Powers of ten. Someone with the files can guess offline, so these are stricter than a website's. */
const GUESSES_NEEDED = [6, 9, 12, 16];

const estimator = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs, maxLength: JUDGED_CHARACTERS });
const words = dictionary['diceware-common'].filter((word) => /^[a-z]{3,7}$/.test(word));

/** From 0 to 4. */
export function strengthOf(passphrase: string): number {
  const { guessesLog10 } = estimator.check(passphrase);
  return GUESSES_NEEDED.filter((needed) => guessesLog10 >= needed).length;
}

export function suggestPassphrase(): string {
  // Reducing 32 random bits leaves a bias of about one in a million.
  const draws = crypto.getRandomValues(new Uint32Array(SUGGESTED_WORDS));
  return Array.from(draws, (draw) => words[draw % words.length]).join(' ');
}
