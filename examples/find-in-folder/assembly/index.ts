import {
  bytesReceived,
  fail,
  input,
  Json,
  listFolder,
  output,
  readFileWithin,
} from '../../../packages/connectors/sdk';
import { Phrase } from './phrase';

const TEXT_ENDINGS = ['.txt', '.md', '.csv', '.log'];

// A run that meets a limit is killed with nothing to show, so this one stops short and says where to go on.
const BYTES_PER_RUN = 60_000;
const FILES_PER_RUN = 100;
const MATCHES_PER_RUN = 100;

const MATCHES_PER_FILE = 20;
const EXCERPT_REACH = 80;

function isTextFile(name: string): bool {
  const dot = name.lastIndexOf('.');
  return dot > 0 && TEXT_ENDINGS.includes(name.slice(dot).toLowerCase());
}

function isLineEnd(text: string, at: i32): bool {
  const unit = text.charCodeAt(at);
  return unit == 0x0a || unit == 0x0d;
}

function isSecondOfPair(text: string, at: i32): bool {
  return (text.charCodeAt(at) & 0xfc00) == 0xdc00;
}

/** Adds the text around each match, as far as its line goes. */
function search(file: string, text: string, query: string, phrase: Phrase, matches: Json[]): void {
  let at = phrase.indexIn(text, 0);
  for (let count = 0; at >= 0 && count < MATCHES_PER_FILE; count++) {
    let start = at;
    let end = at + query.length;
    const limit = min(text.length, end + EXCERPT_REACH);
    while (start > max(0, at - EXCERPT_REACH) && !isLineEnd(text, start - 1)) start--;
    while (end < limit && !isLineEnd(text, end)) end++;
    if (isSecondOfPair(text, start)) start--;
    if (isSecondOfPair(text, end)) end++;
    matches.push(Json.object().set('file', file).set('excerpt', text.slice(start, end)));
    at = phrase.indexIn(text, end);
  }
}

export function find(): i32 {
  const request = input();
  const query = request.get('query').asString();
  if (query.trim() == '') return fail('Give some text to look for.');
  const phrase = new Phrase(query);
  const from = request.get('from').stringOr('');

  const entries = listFolder('.');
  const names: string[] = [];
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index];
    if (!entry.isFolder && entry.name >= from && isTextFile(entry.name)) names.push(entry.name);
  }
  names.sort();

  const budget = bytesReceived() + BYTES_PER_RUN;
  const matches: Json[] = [];
  const tooLarge: string[] = [];
  let index = 0;
  for (; index < min(names.length, FILES_PER_RUN) && matches.length < MATCHES_PER_RUN; index++) {
    const room = budget - bytesReceived();
    const text = readFileWithin(names[index], room);
    if (text !== null) search(names[index], text, query, phrase, matches);
    else if (room == BYTES_PER_RUN) tooLarge.push(names[index]);
    else break;
  }
  const next: string | null = index < names.length ? names[index] : null;
  return output(Json.object().set('matches', matches).set('tooLarge', tooLarge).set('next', next));
}
