import type { FileFacts, Note, Revision, TimeZone } from '@sayso/protocol';
import { dayOf } from '../details.ts';

export const FACTS = [
  'happened',
  'recorded',
  'place',
  'people',
  'officer',
  'report',
  'tags',
  'notebook',
] as const;
export type Fact = (typeof FACTS)[number];

export const FIELDS = ['text', ...FACTS, 'attachments', 'recordings', 'revisions'] as const;
export type Field = (typeof FIELDS)[number];

export interface Source {
  readonly note: Note;
  readonly files: readonly FileFacts[];
  readonly revisions: readonly Revision[];
}

/** A note as it is handed over. Nothing that was not chosen is in it, so no format can leak it. */
export interface Entry {
  readonly number: number;
  readonly text?: string;
  readonly isMachineHeard?: boolean;
  readonly facts: Partial<Record<Fact | 'edited', string>>;
  readonly files: readonly FileFacts[];
  readonly revisions: readonly {
    readonly kind: Revision['kind'];
    readonly at?: string;
    readonly text: string;
  }[];
}

export interface Choices {
  readonly fields: ReadonlySet<Field>;
  /** Present when names are being redacted. */
  readonly redact?: (text: string) => string;
}

/** The words of a document, in the person's language. */
export interface Wording {
  readonly title: string;
  readonly entry: (number: number) => string;
  readonly fields: Record<Field | 'edited', string>;
  readonly kinds: Record<Revision['kind'], string>;
  readonly machineHeard: string;
  readonly caveat: string;
}

/** In digits, which no reader takes for another day. */
export function momentIn(
  time: number,
  { minutesAhead }: Pick<TimeZone, 'minutesAhead'> = { minutesAhead: 0 },
): string {
  const digits = (minutes: number): string => new Date(minutes * 60_000).toISOString();
  const offset = `${minutesAhead < 0 ? '-' : '+'}${digits(Math.abs(minutesAhead)).slice(11, 16)}`;
  return `${digits(time / 60_000 + minutesAhead)
    .slice(0, 16)
    .replace('T', ' ')} UTC${offset}`;
}

export const isRecording = ({ type }: FileFacts): boolean => type.startsWith('audio/');

function entryOf({ note, files, revisions }: Source, number: number, { fields, redact }: Choices): Entry {
  const { details = {}, timeZone } = note;
  const clean = (text?: string): string | undefined => (text && redact ? redact(text) : text);
  const moment = (time: number): string | undefined =>
    fields.has('recorded') ? momentIn(time, timeZone) : undefined;
  const facts: Entry['facts'] = {
    happened: [details.happenedOn, clean(details.happened)].filter(Boolean).join(', '),
    recorded: moment(note.createdAt),
    edited: note.revision > 1 ? moment(note.updatedAt) : undefined,
    place: clean(details.place),
    people: clean(details.people),
    officer: clean(details.officer),
    report: clean(details.report),
    tags: clean(details.tags?.join(', ')),
    notebook: clean(details.notebook),
  };
  const hasText = fields.has('text');
  return {
    number,
    text: hasText ? clean(note.text) : undefined,
    isMachineHeard: hasText && note.heard,
    facts: Object.fromEntries(
      Object.entries(facts).filter(
        ([name, value]) => value && (name === 'edited' || fields.has(name as Fact)),
      ),
    ),
    files: files
      .filter((file) => fields.has(isRecording(file) ? 'recordings' : 'attachments'))
      // A name can hide in a file's name in too many ways.
      .map((file, index) =>
        redact ? { ...file, name: `${number}-${index + 1}.${file.type.replace(/^\w+\/|\+.*/g, '')}` } : file,
      ),
    revisions:
      hasText && fields.has('revisions')
        ? revisions.map(({ kind, at, text }) => ({ kind, at: moment(at), text: clean(text) ?? '' }))
        : [],
  };
}

/** Oldest first, by when each happened. */
export function entriesOf(sources: readonly Source[], choices: Choices): Entry[] {
  return sources
    .toSorted((a, b) => dayOf(a.note) - dayOf(b.note) || (a.note.id < b.note.id ? -1 : 1))
    .map((source, index) => entryOf(source, index + 1, choices));
}
