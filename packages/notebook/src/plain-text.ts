import type { Note } from '@sayso/protocol';
import { DAY, dayOf } from './details.ts';

/** A note for someone else to read: its words and dates, and none of its other details. */
export function asPlainText(note: Note): string {
  const { text, details } = note;
  const day = new Date(dayOf({ ...note, details: undefined }) * DAY).toISOString().slice(0, 10);
  const when = [details?.happenedOn, details?.happened].filter(Boolean).join(', ');
  const happened = when && `, about what happened ${when}`;
  return `Note written ${day}${happened}:\n${text}`;
}
