import { listJson, randomHex, type Store } from '@sayso/crypto';
import { SaysoError } from '@sayso/protocol/errors';
import { MAX_FILES_PER_NOTE } from '@sayso/protocol/limits';
import type { Arrival, Note, Revision } from '@sayso/protocol';
import { NOTE_PREFIX, TIME_DIGITS } from './note-records.ts';
import { readRevisions } from './revisions.ts';

/** When each revision of a note was saved, by its number less one. */
export function savedTimes(note: Note, revisions: readonly Revision[]): number[] {
  const times = new Map(revisions.map(({ revision, at }) => [revision, at])).set(
    note.revision,
    note.updatedAt,
  );
  return Array.from({ length: note.revision }, (_, index) => times.get(index + 1) ?? 0);
}

/** Comparing histories takes memory for each revision, so a note may claim only as many as it brings times for. */
export function refuseIfInconsistent({ note, savedAt }: Arrival): void {
  if (note.revision < 1 || note.revision !== savedAt.length)
    throw new SaysoError(
      'bad_backup',
      'A note in that backup does not match its history, and was not added.',
    );
}

export interface Placement {
  readonly id: string;
  readonly present: Note | undefined;
  /** False when this vault has that state already, or a later one. */
  readonly isNews: boolean;
}

/** Undefined unless one of the two histories continues the other. */
async function continuing(
  store: Store,
  { note, savedAt }: Arrival,
  present: Note,
): Promise<Placement | undefined> {
  const ours =
    present.revision === 1
      ? [present.updatedAt]
      : savedTimes(present, await readRevisions(store, present.id));
  const isSameLine =
    ours.every((at, index) => at === (savedAt[index] ?? at)) &&
    (note.revision !== present.revision || note.text === present.text);
  const isNews = note.revision > present.revision;
  return isSameLine && !(isNews && filesOfBoth(present, note).length > MAX_FILES_PER_NOTE)
    ? { id: present.id, present, isNews }
    : undefined;
}

/** A merge never takes a file away. */
export function filesOfBoth(present: Note | undefined, arriving: Note): string[] {
  return [...new Set([...(present?.files ?? []), ...(arriving.files ?? [])])];
}

/**
 * A note that was changed in both places is never overwritten: it goes beside the other, with the same time in its
 * id. All of those are compared, so that merging again, either way, makes no further copy.
 */
export async function placeArrival(store: Store, arrival: Arrival): Promise<Placement> {
  const { id, createdAt } = arrival.note;
  const time = id.slice(0, TIME_DIGITS);
  const siblings = await listJson<Note>(store, { prefix: NOTE_PREFIX + time });
  const fitting = [];
  for (const sibling of siblings)
    if (sibling.createdAt === createdAt) fitting.push(await continuing(store, arrival, sibling));
  const placement = fitting.find((each) => each && !each.isNews) ?? fitting.find(Boolean);
  return (
    placement ?? {
      id: siblings.some((each) => each.id === id) ? time + randomHex(6) : id,
      present: undefined,
      isNews: true,
    }
  );
}
