import { fold } from '../search.ts';

/** Scripts that join a name to its neighbours, so that it cannot be looked for as a word of its own. */
const JOINED =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** Parts of names, and of the way people describe someone, that identify nobody. */
const SMALL_WORDS = new Set(
  'the and my his her our their from with del las los van von der den bin ibn mrs officer'.split(' '),
);

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

export function splitNames(text: string): string[] {
  return text
    .split(/[,;\n،，、；]/)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Also each part of a name, since "Ana Ruiz" is as often "Ana". */
function spellingsOf(name: string): string[] {
  const parts = fold(name)
    .split(/[^\p{L}\p{N}']+/u)
    .filter(Boolean);
  const telling = parts.filter((part) => part.length > 1 && !SMALL_WORDS.has(part));
  // A Chinese given name is the last two characters of three.
  const given = parts.filter((part) => /^\p{Script=Han}{3}$/u.test(part)).map((part) => part.slice(1));
  return [
    parts.map(literal).join(String.raw`[^\p{L}\p{N}]{0,3}`),
    ...[...telling, ...given].map(literal),
  ].filter(Boolean);
}

/** Replaces each name, whatever its case and accents, with the label for its place in the list. */
export function redactor(
  names: readonly string[],
  label: (number: number) => string,
): (text: string) => string {
  const spellings = names
    .flatMap((name, index) => spellingsOf(name).map((pattern) => ({ pattern, number: index + 1 })))
    .sort((a, b) => b.pattern.length - a.pattern.length);
  if (spellings.length === 0) return (text) => text;
  const edge = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}]`;
  // "Anas" and "Ana's" name her too.
  const groups = spellings.map(({ pattern }) =>
    JOINED.test(pattern) ? `(${pattern})` : `(?<!${edge})(${pattern})(?=s?(?!${edge}))`,
  );
  const anyName = new RegExp(groups.join('|'), 'gu');

  return (text) => {
    let folded = '';
    const starts: number[] = [];
    for (const { 0: letter, index } of text.matchAll(/./gsu)) {
      folded += fold(letter);
      while (starts.length < folded.length) starts.push(index);
    }
    let result = '';
    let at = 0;
    for (const match of folded.matchAll(anyName)) {
      const number =
        spellings[(match.slice(1) as (string | undefined)[]).findIndex((group) => group !== undefined)]
          ?.number ?? 0;
      result += text.slice(at, starts[match.index]) + label(number);
      at = starts[match.index + match[0].length] ?? text.length;
    }
    return result + text.slice(at);
  };
}
