import { jsonChange, listJson, type Change, type Store } from '@sayso/crypto';
import type { Note, Revision } from '@sayso/protocol';

const prefixOf = (noteId: string): string => `revision/${noteId}/`;

/** "heard" sorts before "saved", as it came. */
export function revisionChange(noteId: string, revision: Revision): Change {
  return jsonChange(
    `${prefixOf(noteId)}${revision.revision.toString(16).padStart(8, '0')}-${revision.kind}`,
    revision,
  );
}

/** Oldest first. The note's present state is not among them. */
export function readRevisions(store: Store, noteId: string): Promise<Revision[]> {
  return listJson<Revision>(store, { prefix: prefixOf(noteId) });
}

export async function erasingRevisions(store: Store, noteId: string): Promise<Change[]> {
  return (await store.list({ prefix: prefixOf(noteId) })).map(({ key }) => ({ key }));
}

/** Keeps a note's present state, which is about to be replaced. */
export function superseding({ id, revision, updatedAt, text, details }: Note): Change {
  return revisionChange(id, { kind: 'saved', revision, at: updatedAt, text, details });
}
