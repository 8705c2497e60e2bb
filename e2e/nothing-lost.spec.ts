import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, draftOf } from '../test/support/client.ts';
import { changedBlocks, flipBit } from '../test/support/files.ts';
import { begin, button, expect, field, inspect, row, saveNote, test, unlock } from './support/fixtures.ts';

const slots = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('notes'));
    const values = await result(database.transaction('slots').objectStore('slots').getAll());
    database.close();
    return values.map((bytes) => ({ length: bytes.length, sum: bytes.reduce((sum, byte) => sum + byte, 0) }));
  });

test('locking mid-edit clears every window, and the edit and the draft come back', async ({
  page,
  context,
  sayso,
}) => {
  await begin(page, sayso);
  await saveNote(page, 'The blue van');
  const other = await context.newPage();
  await other.goto(sayso.origin);
  await unlock(other);
  await expect(row(other, 'The blue van')).toBeVisible();

  await field(page, 'Note').fill('Half a thought');
  await row(page, 'The blue van').click();
  await button(page, 'Edit').click();
  await expect(field(page, 'Note')).toHaveValue('The blue van');
  await field(page, 'Note').fill('The blue van, twice');
  await button(page, 'Lock').click();
  for (const window of [page, other]) {
    await expect(button(window, 'Unlock')).toBeVisible();
    expect(await window.content()).not.toMatch(/blue van|Half a/);
  }

  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue('Half a thought');
  await row(page, 'twice').click();
  await expect(field(page, 'Note')).toHaveValue('The blue van, twice');
  await button(page, 'Save').click();
  await expect(page.getByRole('listitem')).toHaveText([/The blue van, twice/]);
});

test('with the host hung and then killed, two windows each keep their text in slots of fixed size', async ({
  page,
  context,
  sayso,
}) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process.');
  await begin(page, sayso);
  await saveNote(page, 'Saved before');
  const other = await context.newPage();
  await other.goto(sayso.origin);
  await unlock(other);
  const before = await slots(page);

  sayso.host.kill('SIGSTOP');
  await field(page, 'Note').fill('First window');
  await expect(page.getByText('Kept sealed in this browser', { exact: true })).toBeVisible();
  await sayso.stop('SIGKILL');
  await field(other, 'Note').fill('Second window');
  await expect(other.getByText('Kept sealed in this browser', { exact: true })).toBeVisible();
  await expect(row(page, 'Saved before')).toBeHidden();
  await inspect(page, 'offline');
  const after = await slots(page);
  expect(after.map(({ length }) => length)).toEqual(before.map(({ length }) => length));
  for (const { length, sum } of [...before, ...after]) expect(sum / length).toBeCloseTo(127.5, 0);
  await other.close();

  await sayso.start();
  await unlock(page);
  const texts = [await field(page, 'Note').inputValue(), await row(page, 'Draft').innerText()].join();
  expect(texts).toContain('First window');
  expect(texts).toContain('Second window');
});

test('an edit that lost a race keeps both texts', async ({ page, sayso }) => {
  await begin(page, sayso);
  await saveNote(page, 'Original');
  await row(page, 'Original').click();
  await button(page, 'Edit').click();
  await expect(field(page, 'Note')).toHaveValue('Original');
  await field(page, 'Note').fill('Mine');
  const other = await Client.unlock(sayso);
  const [{ id }] = (await other.call('notes.list', { limit: 1 })).notes;
  await other.call('notes.save', draftOf('Theirs', { editing: { id, revision: 1 } }));
  await button(page, 'Save').click();
  await button(page, 'Keep both').click();
  await expect(page.getByRole('listitem')).toHaveText([/Mine/, /Theirs/]);
});

test('damage is announced, what is whole can be read, and new text waits until the person carries on', async ({
  page,
  sayso,
}) => {
  await (await sayso.init()).start();
  const store = join(sayso.folder, 'store');
  const client = await Client.unlock(sayso);
  await client.call('notes.save', draftOf('Whole '.repeat(600)));
  const before = readFileSync(store);
  const { id } = await client.call('notes.save', draftOf('Doomed '.repeat(500)));
  await sayso.stop();
  // The last new block of each half is the leaf that holds the second note.
  const changed = changedBlocks(before, readFileSync(store));
  for (const offset of [changed[changed.length / 2 - 1], changed.at(-1)]) flipBit(store, offset);

  await page.goto((await sayso.start()).origin);
  await unlock(page);
  await expect(page.getByText('Some notes could not be read')).toBeVisible();
  await expect(page.getByRole('listitem'), id).toHaveText([/Whole/]);
  await field(page, 'Note').fill('Written meanwhile');
  await inspect(page, 'damage');
  await button(page, 'Lock').click();
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue('Written meanwhile');
  await button(page, 'Carry on with what is whole').click();
  await expect(page.getByText('Draft kept')).toBeVisible();
  await button(page, 'Save').click();
  await expect(page.getByRole('listitem')).toHaveText([/Written meanwhile/, /Whole/]);
});

test('a full store asks before it grows', async ({ page, sayso }) => {
  await begin(page, sayso);
  const client = await Client.unlock(sayso);
  for (const size of [150_000, 10_000]) {
    while (await client.call('notes.save', draftOf('Filler '.repeat(size / 7))).catch(() => false));
  }
  await field(page, 'Note').fill('One more '.repeat(2000));
  await expect(page.getByText('Your notes need more room')).toBeVisible();
  await inspect(page, 'room');
  await button(page, 'Make room').click();
  await expect(page.getByText('Your notes need more room')).toBeHidden();
  await button(page, 'Save').click();
  await expect(row(page, 'One more')).toBeVisible();
});

test('the page locks after five idle minutes; typing counts as activity and a script does not', async ({
  page,
  sayso,
}) => {
  await page.clock.install();
  await begin(page, sayso);
  await page.clock.fastForward('04:00');
  await field(page, 'Note').pressSequentially('Still here');
  await page.clock.fastForward('04:00');
  await page.evaluate(() => document.body.click());
  await expect(field(page, 'Note')).toBeVisible();
  await page.clock.fastForward('01:05');
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue('Still here');
});

test('Lock reaches every window with the host hung, and a save that was under way is not doubled', async ({
  page,
  context,
  sayso,
}) => {
  test.skip(process.platform === 'win32', 'Windows cannot pause a process.');
  await begin(page, sayso);
  const other = await context.newPage();
  await other.goto(sayso.origin);
  await unlock(other);
  sayso.host.kill('SIGSTOP');
  await field(page, 'Note').fill('Only once');
  await button(page, 'Save').click();
  await button(page, 'Lock').click();
  await expect(field(other, 'Note')).toBeHidden({ timeout: 3000 });
  await expect(page.getByRole('heading', { name: 'Notes is not running' })).toBeVisible();
  sayso.host.kill('SIGCONT');
  await unlock(page);
  await expect(page.getByRole('listitem')).toHaveText([/Only once/]);
  await expect(field(page, 'Note')).toHaveValue('');
});

test('text that neither the host nor the browser will store survives a lock', async ({ page, sayso }) => {
  await begin(page, sayso);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await sayso.stop('SIGKILL');
  await field(page, 'Note').fill('Nowhere else');
  await expect(page.getByText('only in this window')).toBeVisible();
  await sayso.start();
  await expect(page.getByText('Do not close this window yet')).toBeVisible();
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue('Nowhere else');
});

test('an unsaved edit is found by search, resumed by Edit, and outlives a deletion elsewhere', async ({
  page,
  sayso,
}) => {
  await begin(page, sayso);
  await saveNote(page, 'Blue van');
  await row(page, 'Blue van').click();
  await button(page, 'Edit').click();
  await expect(field(page, 'Note')).toHaveValue('Blue van');
  await field(page, 'Note').fill('Plate KX12');
  await button(page, 'Back').click();
  await field(page, 'Search').fill('kx12');
  await expect(page.getByRole('listitem')).toHaveText([/Plate KX12/]);
  await field(page, 'Search').fill('blue');
  await row(page, 'Blue van').click();
  await button(page, 'Edit').click();
  await expect(field(page, 'Note')).toHaveValue('Plate KX12');

  await button(page, 'Discard').click();
  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('Escape');
  const other = await Client.unlock(sayso);
  const [{ id, preview }] = (await other.call('notes.list', { limit: 1 })).notes;
  expect(preview).toBe('Blue van');
  await other.call('notes.delete', { id });
  await expect(page.getByText('deleted in another window')).toBeVisible();
  await button(page, 'Lock').click();
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue('Plate KX12');
});
