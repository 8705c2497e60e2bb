import { randomHex } from '@sayso/crypto';
import { Notebook, noteChange, noteId } from '@sayso/notebook';
import { asPlainText } from '@sayso/notebook/plain-text';
import { savedTimes } from '@sayso/notebook/merge';
import { readRevisions } from '@sayso/notebook/revisions';
import { beforeEach, expect, test } from 'vitest';
import { Client, draftOf } from '../support/client.ts';
import { withNote } from '../support/fresh.ts';
import { copyOf, newHome, unlock } from '../support/memory-vault.ts';

let home, store, notebook, now;
const tick = () => (now += 1000);
beforeEach(async () => {
  now = Date.UTC(2027, 0, 1, 2);
  home = await newHome();
  ({ store } = await unlock(home));
  notebook = new Notebook(store, tick);
});

const previews = async (filter = {}, of = notebook) =>
  (await of.finder.list({ limit: 50, ...filter })).notes.map(({ preview }) => preview);
const kindsStored = async () =>
  [...new Set((await store.list({ prefix: '' })).map(({ key }) => key.split('/')[0]))].filter(
    (kind) => kind !== 'draft',
  );
const edit = (of, { id, revision, files }, text, rest = {}) =>
  of.save(draftOf(text, { editing: { id, revision }, files, ...rest }));

async function arrivalOf(from, note) {
  const revisions = await readRevisions(from, note.id);
  return { note, revisions, savedAt: savedTimes(note, revisions) };
}

async function addFile(chunks = 2) {
  const id = randomHex(12);
  for (let index = 0; index < chunks; index++)
    await notebook.appendToFile({ id, name: 'a.png', type: 'image/png', index, bytes: Uint8Array.of(index) });
  return id;
}

test('what was heard and each edit are kept, and erased with the note and its files', async () => {
  const timeZone = { name: 'America/Lima', minutesAhead: -300 };
  const first = await notebook.save(
    draftOf('He came at ten', {
      heard: true,
      transcript: 'He came at tan',
      timeZone,
      files: [await addFile()],
    }),
  );
  const second = await edit(notebook, first, 'He came at nine', {
    details: { place: ' Home ', people: '', tags: ['#Car', 'car'] },
  });
  expect(second).toMatchObject({ createdAt: first.createdAt, timeZone });
  expect(second.details).toEqual({ place: 'Home', tags: ['car'] });
  expect((await readRevisions(store, first.id)).map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    'heard: He came at tan',
    'saved: He came at ten',
  ]);
  await notebook.trash(first.id);
  expect(await previews({ search: 'nine' })).toEqual([]);
  await notebook.undelete(first.id);
  await notebook.erase(first.id, 'trash');
  expect([await previews({ search: 'home' }), await kindsStored()]).toEqual([
    ['He came at nine'],
    ['file', 'note', 'revision'],
  ]);
  await notebook.trash(first.id);
  await new Notebook(store, tick).tidy(() => false);
  expect(await kindsStored()).toEqual([]);
});

test('a file lasts exactly as long as a note or a draft has it, and a note’s file cannot grow', async () => {
  const [kept, dropped, unfinished] = [await addFile(), await addFile(), await addFile()];
  const present = async () => (await notebook.shelf.about([kept, dropped, unfinished])).map(({ id }) => id);
  const draft = draftOf('', { files: [kept, dropped] });
  await notebook.keep(draft);
  await notebook.tidy(() => false);
  expect(await present()).toHaveLength(3);
  await (notebook = new Notebook(store, tick)).tidy(() => false);
  expect(await present()).toEqual([kept, dropped]);
  const note = await notebook.save(draftOf('', { files: [kept], replaces: { id: draft.id, sequence: 1 } }));
  expect(await present()).toEqual([kept]);
  await expect(
    notebook.appendToFile({ id: kept, name: '', type: 'image/png', index: 2, bytes: Uint8Array.of(1) }),
  ).rejects.toMatchObject({ code: 'conflict' });
  const twin = await notebook.save(draftOf('Keep both', { files: [kept] }));
  await notebook.erase(note.id);
  await notebook.abandonFile(kept);
  expect(await notebook.shelf.read(kept, 1)).toEqual(Uint8Array.of(1));
  await edit(notebook, twin, 'Without it', { files: [] });
  expect(await kindsStored()).toEqual(['note', 'revision']);
});

test('the timeline orders by when it happened, and filters combine', async () => {
  await notebook.save(draftOf('local', { timeZone: { name: 'America/Lima', minutesAhead: -300 } }));
  await notebook.finder.list({ limit: 1, order: 'happened' });
  await notebook.save(
    draftOf('spring', { details: { happenedOn: '2026-04-05', notebook: 'Work', tags: ['car'] } }),
  );
  await notebook.save(
    draftOf('winter', { details: { happenedOn: '2026-01-05', tags: ['car'] }, files: [await addFile()] }),
  );
  expect(await previews({ order: 'happened' })).toEqual(['local', 'spring', 'winter']);
  expect(await previews({ from: '2026-04-05', to: '2026-12-31' })).toEqual(['spring', 'local']);
  expect([
    await previews({ notebook: '' }),
    await previews({ tag: 'car', notebook: 'Work' }),
    await previews({ hasFiles: true }),
  ]).toEqual([['winter', 'local'], ['spring'], ['winter']]);
  expect((await notebook.finder.catalogue()).labels()).toEqual({ notebooks: ['Work'], tags: ['car'] });
});

test.each([
  ['neigbour', 'The neighbours saw'],
  ['threatend', 'He threatened me'],
  ['strasse', 'In der Straße'],
  ['مدرسه', 'ذهب إلى المَدْرَسة'],
  ['NINO', 'El niño'],
  ['amenazdo', 'Ha (amenazado)'],
  ['123', 'رقم ١٢٣'],
])('%s finds %s', async (search, text) => {
  for (const each of [text, 'Something else']) await notebook.save(draftOf(each));
  expect(await previews({ search })).toEqual([text]);
});

test('merging adds what is new, follows later edits, keeps both sides of a conflict, and can be repeated', async () => {
  const [same, theirs, ours, both] = [
    await notebook.save(draftOf('same')),
    await notebook.save(draftOf('theirs', { files: [await addFile()] })),
    await notebook.save(draftOf('ours')),
    await notebook.save(draftOf('both')),
  ];
  const otherStore = (await unlock(copyOf(home))).store;
  const other = new Notebook(otherStore, tick);
  const notes = [
    same,
    await edit(other, theirs, 'theirs 2', { files: [] }),
    ours,
    await edit(other, both, 'both there'),
    await other.save(draftOf('new')),
  ];
  await edit(notebook, ours, 'ours 2');
  await edit(notebook, both, 'both here');
  const arrivals = await Promise.all(notes.map((note) => arrivalOf(otherStore, note)));
  for (const revision of [0, 2, 2 ** 40]) {
    const claiming = { ...arrivals[0], note: { ...same, revision } };
    await expect(notebook.merge([...arrivals, claiming])).rejects.toMatchObject({ code: 'bad_backup' });
  }
  expect([await notebook.merge(arrivals), await notebook.merge(arrivals)]).toEqual([3, 0]);
  expect((await previews()).sort()).toEqual(['both here', 'both there', 'new', 'ours 2', 'same', 'theirs 2']);
  const mine = await notebook.finder.many(
    (await notebook.finder.list({ limit: 50 })).notes.map(({ id }) => id),
  );
  await other.merge(await Promise.all(mine.map((note) => arrivalOf(store, note))));
  expect((await previews({}, other)).sort()).toEqual((await previews()).sort());
  expect(await readRevisions(store, theirs.id)).toMatchObject([{ text: 'theirs' }]);
  expect((await notebook.get(theirs.id)).files).toEqual(theirs.files);
});

test('a lock erases what could still have been undone', async () => {
  const { sayso, client } = await withNote();
  const [{ id }] = (await client.call('notes.list', { limit: 1 })).notes;
  expect(await client.call('notes.delete', { id, isUndoable: true })).toEqual({ canUndo: true });
  await client.lock();
  await expect((await Client.unlock(sayso)).call('notes.undelete', { id })).rejects.toMatchObject({
    code: 'not_found',
  });
});

test('a note is dated, for someone else, by the zone that it was recorded in', async () => {
  const note = await notebook.save({
    ...draftOf('Late'),
    timeZone: { name: 'America/Lima', minutesAhead: -300 },
  });
  expect(asPlainText(note)).toBe('Note written 2026-12-31:\nLate');
});

test('a search may answer from the newest notes while older ones are indexed, and says so', async () => {
  const oldest = await notebook.save(draftOf('needle, long ago'));
  const later = (index) => ({ ...oldest, id: noteId(tick()), text: index === 599 ? 'needle, today' : 'hay' });
  await store.commit(Array.from({ length: 600 }, (_, index) => noteChange(later(index))));
  const { finder } = new Notebook(store, tick);
  const resume = await store.pause('read');
  const query = { search: 'needle', limit: 5, mayBePartial: true };
  const whole = finder.list({ ...query, mayBePartial: false });
  await expect
    .poll(() => finder.list(query))
    .toMatchObject({ isPartial: true, notes: [{ preview: 'needle, today' }] });
  resume();
  for (const page of [await whole, await finder.list(query)])
    expect([page.total, page.isPartial]).toEqual([2, undefined]);
});
