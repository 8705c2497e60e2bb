import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Store } from '@sayso/crypto';
import type { Arrival, Note, Revision } from '@sayso/protocol';
import { readNote, TIME_DIGITS } from './note-records.ts';
import { readRevisions } from './revisions.ts';

/** When each revision of a note was saved, by its number less one. */
export function savedTimes(note: Note, revisions: readonly Revision[]): number[] {
  const times = new Map(revisions.map(({ revision, at }) => [revision, at])).set(
    note.revision,
    note.updatedAt,
  );
  return Array.from({ length: note.revision }, (_, index) => times.get(index + 1) ?? 0);
}

export interface Placement {
  readonly id: string;
  readonly present: Note | undefined;
  /** False when this vault has that state already, or a later one. */
  readonly isNews: boolean;
}

/**
 * A note that was changed in both places is never overwritten: it goes beside the other, under an id that
 * follows from where they parted, so that merging again makes no further copy.
 */
export async function placeArrival(
  store: Store,
  { note, savedAt }: Arrival,
  id = note.id,
): Promise<Placement> {
  const present = await readNote(store, id);
  if (!present) return { id, present, isNews: true };
  const ours =
    present.revision === 1 ? [present.updatedAt] : savedTimes(present, await readRevisions(store, id));
  const parting = ours.findIndex((at, index) => at !== (savedAt[index] ?? at));
  const isSameText = note.revision !== present.revision || note.text === present.text;
  if (parting === -1 && isSameText) return { id, present, isNews: note.revision > present.revision };
  const suffix = bytesToHex(sha256(utf8ToBytes(`${id} ${savedAt[parting] ?? note.text}`))).slice(
    0,
    TIME_DIGITS,
  );
  return placeArrival(store, { note, savedAt, revisions: [] }, id.slice(0, TIME_DIGITS) + suffix);
}
