import type { Change } from '@sayso/crypto';
import { noteChange, noteId } from './note-records.ts';
import { timeZoneAt } from './details.ts';

const DAY = 86_400_000;
const HOUR = 3_600_000;

/** Dated a few days apart, and at about this time of day, since notes that were all written at once look staged. */
export function starterNotes(texts: readonly string[], now: number): Change[] {
  let day = now;
  return texts
    .filter((text) => text.trim() !== '')
    .map((text) => {
      day -= DAY * (1 + Math.floor(Math.random() * 4));
      const time = Math.round(day + (Math.random() - 0.5) * 4 * HOUR);
      return noteChange({
        id: noteId(time),
        revision: 1,
        text,
        heard: false,
        createdAt: time,
        updatedAt: time,
        timeZone: timeZoneAt(time),
        backups: 0,
      });
    });
}
