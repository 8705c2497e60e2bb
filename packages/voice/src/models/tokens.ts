export const START_TOKEN = 1;
export const END_TOKEN = 2;
/** Ids below and from these are markers, not text. */
export const FIRST_TEXT_TOKEN = 3;
export const VOCABULARY_SIZE = 32_000;

const LONGEST_LOOP = 32;
const BYTE_TOKEN = /^<0x([0-9A-F]{2})>$/;

/** Turns token ids into one line of text, given the table with one token on each line. */
export function createSpeller(table: Uint8Array): (tokens: readonly number[]) => string {
  const pieces = new TextDecoder().decode(table).split('\n');
  const encoder = new TextEncoder();
  const bytesOf = (token: number): number[] => {
    const piece = token < FIRST_TEXT_TOKEN ? '' : (pieces[token] ?? '');
    const byte = BYTE_TOKEN.exec(piece)?.[1];
    return byte ? [Number.parseInt(byte, 16)] : [...encoder.encode(piece)];
  };
  return (tokens) =>
    new TextDecoder()
      .decode(Uint8Array.from(tokens.flatMap(bytesOf)))
      .replace(/[▁\s\p{Cc}\uFFFD]+/gu, ' ')
      .trim();
}

/** If the tokens end in three or more copies of something, gives them back with one copy. */
export function withoutLoop(tokens: readonly number[]): number[] | undefined {
  for (let period = 1; period <= LONGEST_LOOP; period++) {
    let end = tokens.length;
    while (end > period && tokens[end - 1] === tokens[end - 1 - period]) end--;
    if (tokens.length - end >= Math.max(2 * period, 6)) return tokens.slice(0, end);
  }
  return undefined;
}

/** Guesses what follows `tokens` from an earlier reading of the same phrase. */
export function guessNext(tokens: readonly number[], draft: readonly number[], most: number): number[] {
  if (tokens.length === 0) return draft.slice(0, most);
  // The place that agrees with the most recent tokens, since a changed word shifts all that follow.
  let best = { next: draft.length, agreed: 0 };
  for (let next = 1; next < draft.length; next++) {
    let agreed = 0;
    while (agreed < next && draft[next - 1 - agreed] === tokens.at(-1 - agreed)) agreed++;
    if (agreed > best.agreed) best = { next, agreed };
  }
  return draft.slice(best.next, best.next + most);
}
