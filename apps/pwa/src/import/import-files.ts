import { randomHex } from '@sayso/crypto/random';
import { timeZoneAt } from '@sayso/notebook/details';
import { textIn } from '@sayso/notebook/import-text';
import { withinTranscriptLimit } from '@sayso/notebook/phrases';
import { hasCode } from '@sayso/protocol/errors';
import { MAX_NOTE_CHARACTERS } from '@sayso/protocol/limits';
import { samplesIn } from '@sayso/voice/browser/audio-file';
import type { Connection } from '../host/connection.ts';
import { Explained, t } from '../locales/text.ts';
import { speech } from '../state/speech.svelte.ts';

const isAudio = ({ type, name }: File): boolean =>
  /^(audio|video)\//.test(type) || /\.(wav|mp3|m4a|aac|ogg|opus|flac|webm)$/i.test(name);

async function hear(
  file: File,
  onProgress: (fraction: number) => void,
): Promise<{ text: string; isComplete: boolean }> {
  const heard = await (
    await speech.load()
  )
    .transcribe(samplesIn(file, onProgress))
    .catch((error: unknown) => {
      if (hasCode(error, 'bad_audio')) throw new Explained(t.importing.problems.bad_audio);
      throw hasCode(error, 'too_large') ? new Explained(t.importing.problems.long_audio) : error;
    });
  if (heard.text === '') throw new Explained(t.importing.problems.no_speech);
  if (heard.text.length > MAX_NOTE_CHARACTERS) throw new Explained(t.importing.problems.too_long);
  return heard;
}

/** Saves one file as one note, and resolves with what to tell the person. `onProgress` may throw, to stop. */
export async function importFile(
  connection: Connection,
  file: File,
  onProgress: (fraction: number) => void,
): Promise<string> {
  const heard = isAudio(file) ? await hear(file, onProgress) : undefined;
  const read = heard ?? (await textIn(file));
  if ('problem' in read) throw new Explained(t.importing.problems[read.problem]);
  const id = randomHex(12);
  const transcript = heard && withinTranscriptLimit(heard.text);
  await connection.call('notes.save', {
    id,
    sequence: 0,
    text: read.text,
    heard: heard !== undefined,
    transcript,
    timeZone: timeZoneAt(Date.now()),
  });
  return heard?.isComplete === false ? t.speech.problems.phrase_lost : t.editor.saved;
}
