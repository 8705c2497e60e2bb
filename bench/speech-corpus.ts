import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readWav, type Samples } from '@sayso/voice';
import { joinSamples } from '@sayso/voice/audio/format';

export interface Clip {
  speaker: string;
  text: string;
  audio: Samples;
}

export interface Transcribed {
  said: string;
  heard: string;
}

export async function readAudio(path: string): Promise<Samples> {
  const chunks: Samples[] = [];
  for await (const chunk of readWav(createReadStream(path))) chunks.push(chunk);
  return joinSamples(chunks);
}

/** Reads WAV files listed in `transcripts.tsv`, which has the columns `file`, `text` and perhaps `speaker`. */
export async function readCorpus(folder: string): Promise<Clip[]> {
  const table = await readFile(join(folder, 'transcripts.tsv'), 'utf8');
  const [columns = [], ...rows] = table
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  const clips: Clip[] = [];
  for (const row of rows) {
    const cell = (name: string): string => row[columns.indexOf(name)] ?? '';
    const audio = await readAudio(join(folder, cell('file')));
    clips.push({ speaker: cell('speaker'), text: cell('text'), audio });
  }
  return clips;
}

const SMALL_NUMBERS = 'zero one two three four five six seven eight nine ten'.split(' ');

/** Case and punctuation are not errors, nor is "5" for "five". Every other difference is. */
function wordsOf(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replaceAll('’', "'")
      .match(/[\p{L}\p{N}]+(?:'\p{L}+)*/gu) ?? [];
  return words.map((word) => (/^\d+$/.test(word) ? (SMALL_NUMBERS[Number(word)] ?? word) : word));
}

function editDistance(said: string[], heard: string[]): number {
  let row = Array.from({ length: heard.length + 1 }, (_, index) => index);
  for (const [saidIndex, word] of said.entries()) {
    const next = [saidIndex + 1];
    for (const [index, other] of heard.entries()) {
      const replace = (row[index] ?? 0) + (word === other ? 0 : 1);
      next.push(Math.min(replace, (row[index + 1] ?? 0) + 1, (next[index] ?? 0) + 1));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}

/** In percent, over all the words together. */
export function wordErrorRate(results: readonly Transcribed[]): number {
  let errors = 0;
  let words = 0;
  for (const { said, heard } of results) {
    errors += editDistance(wordsOf(said), wordsOf(heard));
    words += wordsOf(said).length;
  }
  return (100 * errors) / words;
}
