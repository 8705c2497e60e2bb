import { Notebook } from '@sayso/notebook';
import * as fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { draftOf } from '../support/client.ts';
import { newHome, unlock } from '../support/memory-vault.ts';

let notebook, now;
beforeEach(async () => {
  now = Date.UTC(2027, 0, 1);
  notebook = new Notebook((await unlock(await newHome())).store, () => now);
});

const previews = async (query = {}) =>
  (await notebook.finder.list({ limit: 50, ...query })).notes.map(({ preview }) => preview);
const draftTexts = async () => (await notebook.drafts()).map(({ text }) => text).sort();

test('any text comes back exactly', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 3000, size: 'max' }), async (text) => {
      const { id } = await notebook.save(draftOf(`a${text}\ud800`));
      expect((await notebook.get(id)).text).toBe(`a${text}\ud800`);
    }),
    { seed: 2027, numRuns: 40 },
  );
});

test('the newest note is first, in pages, even after the clock is set back', async () => {
  for (const text of ['one', 'two', 'three']) {
    await notebook.save(draftOf(text));
    now -= 86_400_000;
  }
  const first = await notebook.finder.list({ limit: 2 });
  expect(first.notes.map(({ preview }) => preview)).toEqual(['three', 'two']);
  expect(await notebook.finder.list({ limit: 2, offset: 2 })).toMatchObject({
    notes: [{ preview: 'one' }],
    total: 3,
  });
});

test.each([
  ['CAFE', ['At the Café, he said it’s late']],
  ["late it's", ['At the Café, he said it’s late']],
  ['公园', ['他在公园等我']],
  ['.*', ['a (.*) b']],
  ['café park', []],
  ['cfae', ['At the Café, he said it’s late']],
  ['siad lates', ['At the Café, he said it’s late']],
  ['coffee', []],
  ['公圆', []],
])('searching for %j', async (search, found) => {
  for (const text of ['At the Café, he said it’s late', '他在公园等我', 'a (.*) b'])
    await notebook.save(draftOf(text));
  expect(await previews({ search })).toEqual(found);
});

test('a result shows the words around a match that lies far in', async () => {
  await notebook.save(draftOf(`${'Nothing much. '.repeat(200)}Then the blue van came.`));
  expect(await previews({ search: 'van' })).toEqual([expect.stringMatching(/^….{20,60}blue van came\.$/)]);
});

test('search follows edits and deletions, also those made while it indexes', async () => {
  const [first, second] = [await notebook.save(draftOf('red one')), await notebook.save(draftOf('red two'))];
  await Promise.all([notebook.finder.catalogue(), notebook.erase(first.id)]);
  await notebook.save(draftOf('blue two', { editing: { id: second.id, revision: 1 } }));
  expect([await previews({ search: 'red' }), await previews({ search: 'blue' })]).toEqual([[], ['blue two']]);
});

test('an edit never overwrites a newer one, and its draft survives the refusal', async () => {
  const { id } = await notebook.save(draftOf('first'));
  const late = draftOf('late', { editing: { id, revision: 1 } });
  await notebook.keep(late);
  await notebook.save(draftOf('early', { editing: { id, revision: 1 } }));
  await expect(notebook.save(late)).rejects.toMatchObject({ code: 'conflict' });
  expect([await previews(), await draftTexts()]).toEqual([['early'], ['late']]);
  await notebook.erase(id);
  expect([await previews(), await draftTexts()]).toEqual([[], []]);
});

test('a stale checkpoint is refused, and saving or emptying erases the draft', async () => {
  const draft = draftOf('newer', { sequence: 5 });
  await notebook.keep(draft);
  await expect(notebook.keep({ ...draft, sequence: 4, text: 'older' })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(await draftTexts()).toEqual(['newer']);
  await notebook.keep({ ...draft, sequence: 6, text: '' });
  expect(await draftTexts()).toEqual([]);
  await notebook.keep(draft);
  await notebook.save(draft);
  await expect(notebook.keep(draft)).rejects.toMatchObject({ code: 'conflict' });
  await expect(notebook.save(draft)).rejects.toMatchObject({ code: 'conflict' });
  expect(await draftTexts()).toEqual([]);
});

test('continuing a draft replaces it only if nobody has added to it', async () => {
  const [quiet, busy] = [draftOf('quiet'), draftOf('busy and more', { sequence: 2 })];
  for (const draft of [quiet, busy]) {
    await notebook.keep(draft);
    await notebook.keep(draftOf(`after ${draft.text[0]}`, { replaces: { id: draft.id, sequence: 1 } }));
  }
  expect(await draftTexts()).toEqual(['after b', 'after q', 'busy and more']);
});
