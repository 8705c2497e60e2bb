import type { Note } from '@sayso/protocol';

/** A note for someone else to read: its words and dates, and none of its other details. */
export function asPlainText({ text, createdAt, details }: Note): string {
  const when = [details?.happenedOn, details?.happened].filter(Boolean).join(', ');
  const happened = when && `, about what happened ${when}`;
  return `Note written ${new Date(createdAt).toLocaleDateString('sv')}${happened}:\n${text}`;
}
