import * as z from 'zod';
import { MAX_NOTE_CHARACTERS, MAX_PAGE_SIZE, MAX_QUERY_CHARACTERS } from './limits.ts';

export const id = z.string().regex(/^[0-9a-f]{24}$/);
const counter = z.int().nonnegative();

export const draft = z.strictObject({
  id,
  /** Rises with every change, so that a late copy never replaces a newer one. */
  sequence: counter,
  text: z.string().max(MAX_NOTE_CHARACTERS),
  /** Some of the text came from the recogniser. */
  heard: z.boolean(),
  /** The saved note that this draft would change. */
  editing: z.strictObject({ id, revision: counter }).optional(),
  /** The earlier draft that this one continues. It is erased unless another window has changed it since. */
  replaces: z.strictObject({ id, sequence: counter }).optional(),
});
export type Draft = z.infer<typeof draft>;

export const noteQuery = z.strictObject({
  search: z.string().max(MAX_QUERY_CHARACTERS).optional(),
  past: id.optional(),
  limit: z.int().min(1).max(MAX_PAGE_SIZE),
});
export type NoteQuery = z.infer<typeof noteQuery>;

export interface Note {
  readonly id: string;
  readonly revision: number;
  readonly text: string;
  readonly heard: boolean;
  readonly createdAt: number;
  readonly updatedAt: number;
  /** How many backups had been proven when it last changed. */
  readonly backups: number;
}

export interface NoteSummary {
  readonly id: string;
  readonly preview: string;
  readonly heard: boolean;
  readonly createdAt: number;
}

export interface NotePage {
  readonly notes: readonly NoteSummary[];
  readonly hasMore: boolean;
}

export type KeptDraft = Draft & { readonly keptAt: number };
