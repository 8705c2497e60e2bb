import { fold } from '../search.ts';

/** Parts of names, and of the way people describe someone, that identify nobody. */
const SMALL_WORDS = new Set(
  `the and my his her our their from with at of in on no mr mrs ms dr officer de del la el las los mi su en con sr sra von der den bin ibn بن ابن ام ابو`.split(
    ' ',
  ),
);

const ALPHABETIC = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]`;
const TITLES = '先生|女士|小姐|太太|老师|警官|医生|阿姨|叔叔|某';

/** Unlike search, this keeps علي (a name) apart from على ("on"). */
const foldLetter = (letter: string): string => (letter === 'ى' ? letter : fold(letter));

export function splitNames(text: string): string[] {
  return text
    .split(/[,;\n&/،，、；]|\s(?:and|y|e)\s|\sو\s?|(?<=\p{Script=Han}{2})[和与跟及](?=\p{Script=Han}{2})/u)
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Each script joins a name to its neighbours in its own way. */
function patternFor(spelling: string): string {
  if (/\p{Script=Arabic}/u.test(spelling))
    return String.raw`(?<=(?<!\p{Script=Arabic})[وف]?[بلك]?)${spelling}(?=ا?(?!\p{Script=Arabic})|[،؛؟])`;
  if (/\p{Script=Cyrillic}$/u.test(spelling))
    return String.raw`(?<!${ALPHABETIC})${spelling.replace(/(?<=...)[аяиь]$/, '')}\p{Script=Cyrillic}{0,3}(?!${ALPHABETIC})`;
  return new RegExp(`^${ALPHABETIC}`, 'u').test(spelling)
    ? `(?<!${ALPHABETIC})${spelling}(?=s?(?!${ALPHABETIC}))`
    : spelling;
}

/** The whole name, and each part of it, since "Ana Ruiz" is as often "Ana". */
function patternsOf(name: string): string[] {
  const parts = Array.from(name, foldLetter)
    .join('')
    .replace(/'s\b/g, '')
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
  const isCapitalised = (part: string): boolean =>
    name.includes(part.charAt(0).toUpperCase() + part.slice(1), 1) && /[a-z]/.test(part);
  const telling = parts.filter(
    (part) => part.length > 1 && /\p{L}/u.test(part) && (!SMALL_WORDS.has(part) || isCapitalised(part)),
  );
  // A Chinese given name is the last two characters, and a surname alone comes with a title or 小 or 老.
  const chinese = parts
    .filter((part) => /^\p{Script=Han}{2,4}$/u.test(part))
    .flatMap((part) => {
      const surname = part.slice(0, part.length === 4 ? 2 : 1);
      return [part.slice(-2), `${surname}(?=${TITLES})`, `(?<=[小老])${surname}`];
    });
  const whole = parts.join(String.raw`[^\p{L}\p{N}]{0,3}`);
  return [...new Set([...[whole, ...telling].filter(Boolean).map(patternFor), ...chinese])];
}

/**
 * Replaces each name, whatever its case and accents, with the label for its place in the list. A part that
 * two names share gets no number, since the wrong one would change who did what.
 */
export function redactor(
  names: readonly string[],
  label: (number: number | '?') => string,
): (text: string) => string {
  const numbers = new Map<string, number | '?'>();
  names.forEach((name, index) => {
    for (const pattern of patternsOf(name)) numbers.set(pattern, numbers.has(pattern) ? '?' : index + 1);
  });
  const letters = (pattern: string): number => pattern.replace(/\(\?[=!<].*?\)+|\\p\{.*?\}/g, '').length;
  const spellings = [...numbers]
    .map(([pattern, number]) => ({ pattern, number }))
    .sort((a, b) => letters(b.pattern) - letters(a.pattern));
  if (spellings.length === 0) return (text) => text;
  const anyName = new RegExp(spellings.map(({ pattern }) => `(${pattern})`).join('|'), 'gu');

  return (text) => {
    let folded = '';
    const starts: number[] = [];
    for (const { 0: letter, index } of text.matchAll(/./gsu)) {
      folded += foldLetter(letter);
      while (starts.length < folded.length) starts.push(index);
    }
    let result = '';
    let at = 0;
    for (const match of folded.matchAll(anyName)) {
      const number =
        spellings[(match.slice(1) as (string | undefined)[]).findIndex((group) => group !== undefined)]
          ?.number ?? '?';
      result += text.slice(at, starts[match.index]) + label(number);
      at = starts[match.index + match[0].length] ?? text.length;
    }
    return result + text.slice(at);
  };
}
