import * as z from 'zod';
import { passphrase } from './credentials.ts';
import * as limits from './limits.ts';

export const id = z.string().regex(/^[0-9a-f]{24}$/);

const counter = z.int().nonnegative();
const time = z.int().min(0).max(8e15);
const field = z.string().max(limits.MAX_FIELD_CHARACTERS).optional();
const label = z.string().max(limits.MAX_NAME_CHARACTERS);
const text = z.string().max(limits.MAX_NOTE_CHARACTERS);
const fileIds = z.array(id).max(limits.MAX_FILES_PER_NOTE);
export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

/** What the person says about an entry. All of it is optional. */
export const details = z.strictObject({
  happenedOn: z.iso.date().optional(),
  /** In their own words, such as "late, around Easter". */
  happened: field,
  place: field,
  people: field,
  officer: field,
  report: field,
  tags: z.array(label).max(limits.MAX_TAGS).optional(),
  notebook: label.optional(),
});
export type Details = z.infer<typeof details>;

/** Of the device, when a note was first saved. */
export const timeZone = z.strictObject({ name: label, minutesAhead: z.int().min(-1440).max(1440) });
export type TimeZone = z.infer<typeof timeZone>;

export const draft = z.strictObject({
  id,
  /** Rises with every change, so that a late copy never replaces a newer one. */
  sequence: counter,
  text,
  /** Some of the text came from the recogniser. */
  heard: z.boolean(),
  /** Those words, before any correction. */
  transcript: z.string().max(limits.MAX_TRANSCRIPT_BYTES).optional(),
  details: details.optional(),
  files: fileIds.optional(),
  /** The names of chosen files that are not stored yet. After a lock, they never will be. */
  unattached: z.string().max(limits.MAX_FIELD_CHARACTERS).optional(),
  keepsRecording: z.boolean().optional(),
  timeZone: timeZone.optional(),
  /** The saved note that this draft would change. */
  editing: z.strictObject({ id, revision: counter }).optional(),
  /** The earlier draft that this one continues. It is erased unless another window has changed it since. */
  replaces: z.strictObject({ id, sequence: counter }).optional(),
});
export type Draft = z.infer<typeof draft>;
export type KeptDraft = Draft & { readonly keptAt: number };

export const note = z.strictObject({
  id,
  revision: counter,
  text,
  heard: z.boolean(),
  details: details.optional(),
  files: fileIds.optional(),
  createdAt: time,
  timeZone: timeZone.optional(),
  updatedAt: time,
  /** How many backups had been proven when it last changed. */
  backups: counter,
});
export type Note = z.infer<typeof note>;

/** An earlier state of a note, or what the recogniser heard for one. */
export const revision = z.strictObject({
  kind: z.enum(['heard', 'saved']),
  revision: counter,
  at: time,
  text: z.string().max(limits.MAX_TRANSCRIPT_BYTES),
  details: details.optional(),
});
export type Revision = z.infer<typeof revision>;

const fileFacts = {
  id,
  name: z.string().max(limits.MAX_FILE_NAME_CHARACTERS),
  type: z.string().regex(/^(image\/[\w.+-]{1,40}|audio\/\w{1,10}|application\/pdf)$/),
};

export interface FileFacts extends z.infer<z.ZodObject<typeof fileFacts>> {
  readonly size: number;
  readonly chunks: number;
}

export const noteFilter = z.strictObject({
  search: z.string().max(limits.MAX_QUERY_CHARACTERS).optional(),
  notebook: label.optional(),
  tag: label.optional(),
  hasFiles: z.boolean().optional(),
  /** The day that it happened, or else the day that it was recorded. */
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  order: z.enum(['recorded', 'happened']).optional(),
});
export type NoteFilter = z.infer<typeof noteFilter>;

export const noteQuery = noteFilter.extend({
  mayBePartial: z.boolean().optional(),
  offset: counter.optional(),
  limit: z.int().min(1).max(limits.MAX_PAGE_SIZE),
});
export type NoteQuery = z.infer<typeof noteQuery>;

export interface NoteSummary {
  readonly id: string;
  readonly preview: string;
  readonly heard: boolean;
  readonly createdAt: number;
  readonly happenedOn?: string;
  readonly hasFiles: boolean;
}

export interface NotePage {
  readonly notes: readonly NoteSummary[];
  /** Unknown just after an unlock, while the notes are being indexed. */
  readonly total?: number;
  /** Older notes have not been looked through yet. Only if `mayBePartial` was asked for. */
  readonly isPartial?: boolean;
}

/** A note from a backup. `savedAt` has the time of each of its revisions, by which two histories are compared. */
const arrival = z.strictObject({ note, savedAt: z.array(time), revisions: z.array(revision) });
export type Arrival = z.infer<typeof arrival>;

export const EXPORT_FORMATS = ['print', 'csv', 'markdown', 'bundle'] as const;
const exportFacts = z.strictObject({
  format: z.enum(EXPORT_FORMATS),
  count: z.int().min(1).max(limits.MAX_EXPORT_NOTES),
  isEncrypted: z.boolean(),
});
export type ExportFacts = z.infer<typeof exportFacts>;

const one = z.strictObject({ id });

export const noteCalls = {
  'notes.list': noteQuery,
  'notes.ids': noteFilter,
  'notes.labels': z.strictObject({}),
  'notes.get': one,
  'notes.getMany': z.strictObject({ ids: z.array(id).max(limits.MAX_PAGE_SIZE) }),
  'notes.revisions': one,
  'notes.save': draft,
  'notes.delete': z.strictObject({ id, isUndoable: z.boolean().optional() }),
  'notes.undelete': one,
  'notes.merge': z.strictObject({ arrivals: z.array(arrival) }),
  'drafts.list': z.strictObject({}),
  'drafts.keep': draft,
  'drafts.open': z.strictObject({ bytes }),
  'files.about': z.strictObject({ ids: fileIds }),
  /** Chunks come in order, from 0. */
  'files.append': z.strictObject({ ...fileFacts, index: counter, bytes }),
  'files.read': z.strictObject({ id, index: counter }),
  /** Erases it, unless a note or a draft has it. */
  'files.abandon': one,
  'export.begin': exportFacts.extend({ passphrase }),
  /** Signs one bundle's manifest, after `export.begin`. */
  'export.sign': z.strictObject({ bytes }),
};

export interface Labels {
  readonly notebooks: readonly string[];
  readonly tags: readonly string[];
}

export interface NoteResults {
  'notes.list': NotePage;
  'notes.ids': readonly string[];
  'notes.labels': Labels;
  'notes.get': Note;
  'notes.getMany': readonly Note[];
  'notes.revisions': readonly Revision[];
  'notes.save': Note;
  'notes.delete': { readonly canUndo: boolean };
  'notes.merge': { readonly changed: number };
  'drafts.list': readonly KeptDraft[];
  'drafts.open': Draft;
  'files.about': readonly FileFacts[];
  'files.read': { readonly bytes: Uint8Array };
  'export.sign': { readonly publicKey: string; readonly signature: string };
}
