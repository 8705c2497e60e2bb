import { readJson, jsonChange, listJson, randomHex, type Change, type Store } from '@sayso/crypto';
import type { Note } from '@sayso/protocol';

export const NOTE_PREFIX = 'note/';
export const TIME_DIGITS = 12;

export function noteChange(note: Note): Change {
  return jsonChange(NOTE_PREFIX + note.id, note);
}

/** Ids sort by time, so the newest notes are read without an index. */
export function noteId(time: number): string {
  return time.toString(16).padStart(TIME_DIGITS, '0') + randomHex(6);
}

export async function readNote(store: Store, id: string): Promise<Note | undefined> {
  return readJson<Note>(store, NOTE_PREFIX + id);
}

export function newestNotes(store: Store, limit: number, past?: string): Promise<Note[]> {
  return listJson<Note>(store, {
    prefix: NOTE_PREFIX,
    direction: 'descending',
    limit,
    past: past && NOTE_PREFIX + past,
  });
}
