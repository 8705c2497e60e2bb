// All that software may do with the notebook: read what a tag shares, and add.
import { randomHex } from '@sayso/crypto';
import { MAX_NOTE_CHARACTERS, type Note } from '@sayso/protocol';
import { timeZoneAt } from './details.ts';
import type { Notebook } from './notebook.ts';

const SHARED_NOTES = 20;

export async function newestTagged({ finder }: Notebook, tag: string): Promise<Note[]> {
  const { cards } = (await finder.catalogue()).find({ tag });
  return finder.many(cards.slice(0, SHARED_NOTES).map(({ id }) => id));
}

export async function addNote(notebook: Notebook, text: string): Promise<void> {
  await notebook.save({
    id: randomHex(12),
    sequence: 0,
    text: text.slice(0, MAX_NOTE_CHARACTERS),
    heard: false,
    timeZone: timeZoneAt(Date.now()),
  });
}
