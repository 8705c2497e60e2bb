// Values pass between steps inside parsed data, and are never parsed or filled in again, so they stay text.
import { isObject, SaysoError, type Json, type JsonObject } from '@sayso/protocol';
import { propertiesOf } from '../input.ts';

const PLACEHOLDER = /\{\{\s*([\w-]+(?:\.[\w-]+)*)\s*\}\}/g;
const MAX_FILLED_CHARACTERS = 4 * 1024 * 1024;

/** These read an argument as a program. */
const INTERPRETER =
  /(^|[\\/])(\w{0,2}sh|python[\d.]*|node|deno|perl|ruby|php|lua|[gm]?awk|sed|osascript|pwsh|powershell|cmd)(\.exe)?$/i;
const NEVER_GIVEN_VALUES = /(^|[\\/])(ssh|su|watch|pwsh|powershell|cmd)(\.exe)?$/i;

const namesIn = (text: string): string[] => [...text.matchAll(PLACEHOLDER)].map(([, path = '']) => path);
const isWhole = (text: string): boolean => namesIn(text).length === 1 && text.replace(PLACEHOLDER, '') === '';

export function placeholdersIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return namesIn(value);
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(placeholdersIn) : [];
}

export function hasBrokenPlaceholder(value: Json | undefined): boolean {
  if (typeof value === 'string') return /\{\{\s*[A-Za-z][^{}]*\}\}/.test(value.replace(PLACEHOLDER, ''));
  return typeof value === 'object' && value !== null && Object.values(value).some(hasBrokenPlaceholder);
}

/** Why a value could become part of the command itself, if it could. */
export function commandProblemIn({ argv }: JsonObject): string | undefined {
  if (placeholdersIn(argv).length === 0) return undefined;
  const words = Array.isArray(argv) ? argv.map(String) : [];
  const first = words.findIndex((word) => namesIn(word).length > 0);
  if (first < 1) return 'a value cannot choose the program';
  if (words.some((word) => namesIn(word).length > 0 && !isWhole(word)))
    return 'in a command, a value must be a whole argument by itself';
  const before = words.slice(0, first);
  // In `sh -c PROGRAM sh VALUE`, the second `sh` is only the program's name.
  const isName = (index: number): boolean =>
    /^(\S*[\\/])?(ba|da|z)?sh -c$/.test(before.slice(Math.max(0, index - 3), index - 1).join(' '));
  const interpreter = before.findLastIndex(
    (word, index) => INTERPRETER.test(word) && !(index >= 3 && isName(index)),
  );
  const hasProgram = before.slice(interpreter + 1).some((word) => !word.startsWith('-'));
  const followsCodeFlag = words.some(
    (word, index) => isWhole(word) && /^(-\w*[ce]|--eval|--command)$/.test(words[index - 1] ?? ''),
  );
  const isCode =
    before.some((word) => NEVER_GIVEN_VALUES.test(word)) ||
    (interpreter !== -1 && (!hasProgram || followsCodeFlag));
  return isCode ? 'that program would run the value as code' : undefined;
}

function lookUp(path: string, values: JsonObject): Json {
  const found = path.split('.').reduce<Json | undefined>((value, key) => {
    return typeof value === 'object' && value !== null && Object.hasOwn(value, key)
      ? (value as JsonObject)[key]
      : undefined;
  }, values);
  if (found === undefined) throw new SaysoError('bad_input', `{{${path}}} has no value.`);
  return found;
}

const asText = (value: Json): string => (typeof value === 'string' ? value : JSON.stringify(value));

function forUrl(text: string): string {
  if (/^\.\.?$/.test(text)) throw new SaysoError('bad_input', 'A value in an address cannot be "." or "..".');
  return encodeURIComponent(text.toWellFormed());
}

/**
 * Fills in a step's input. A placeholder by itself keeps its value's type, unless the action wants text.
 * `onLink` is called if a value is itself a whole address, such as a feed's link, which nobody has yet seen.
 */
export function fillInput(
  input: JsonObject,
  schema: JsonObject | undefined,
  values: JsonObject,
  onLink: () => void = () => undefined,
): JsonObject {
  let room = MAX_FILLED_CHARACTERS;
  function valueOf(path: string): Json {
    const value = lookUp(path, values);
    if ((room -= asText(value).length) < 0)
      throw new SaysoError('bad_input', 'The values for this step are too long.');
    return value;
  }
  function fill(value: Json, name = '', property?: Json): Json {
    if (Array.isArray(value)) return value.map((each: Json) => fill(each));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, fill(each, key)]));
    if (typeof value !== 'string') return value;
    const { type, format } = isObject(property) ? property : ({} as JsonObject);
    const isUrl = name === 'url' || (typeof format === 'string' && format.startsWith('uri'));
    if (isWhole(value)) {
      const whole = valueOf(namesIn(value)[0] ?? '');
      if (!isUrl) return type === 'string' ? asText(whole) : whole;
      if (!/^https?:\/\//i.test(asText(whole))) return forUrl(asText(whole));
      onLink();
      return whole;
    }
    return value.replace(PLACEHOLDER, (_all, path: string) =>
      (isUrl ? forUrl : String)(asText(valueOf(path))),
    );
  }
  function fillCommand(argv: readonly Json[]): Json {
    return argv.map((word, index) => {
      const filled = asText(fill(word));
      if (filled !== word && /^[-+@]/.test(filled) && !argv.slice(0, index).includes('--'))
        throw new SaysoError('bad_input', 'A value looks like an option. Put "--" before it in the command.');
      return filled;
    });
  }
  const properties = propertiesOf(schema);
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => [
      name,
      name === 'argv' && Array.isArray(value) ? fillCommand(value) : fill(value, name, properties[name]),
    ]),
  );
}
