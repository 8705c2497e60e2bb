import { expect, startAdmitted, test } from './support/fixtures.ts';

/** What Sayso's page does, without the page. */
function speaker({ client }) {
  const list = () => client.call('places.list', {});
  const outcome = (work) => work.then(() => 'done').catch(({ code }) => code);
  return {
    async places(count: number): Promise<string[]> {
      let ids = [];
      await expect.poll(async () => (ids = (await list()).map(({ id }) => id))).toHaveLength(count);
      return ids;
    },
    capture: (place: string) => client.call('agents.capture', { place }),
    insert: (place: string, text: string) => outcome(client.call('agents.insert', { place, text })),
  };
}

test('text goes once into one tab’s composer, is not submitted, and never overwrites typing', async ({
  dsh,
  person,
  newTab,
}) => {
  await startAdmitted(dsh, person);
  const { places, capture, insert } = speaker(person);
  const sessionId = await dsh.newSession();
  const tab = await newTab();
  const composer = await dsh.show(tab, sessionId);
  const [place] = await places(1);
  const other = await dsh.show(await newTab(), sessionId);
  await places(2);

  await composer.fill('Typed');
  await capture(place);
  await composer.press('x');
  await composer.press('Backspace');
  expect(await insert(place, 'too late')).toBe('place_changed');

  await capture(place);
  expect(await insert(place, 'and spoken.')).toBe('done');
  expect(await insert(place, 'twice')).toBe('place_changed');
  await expect(composer).toHaveValue('Typed and spoken.');

  await composer.fill('');
  await capture(place);
  expect(await insert(place, '/compact\n')).toBe('done');
  await expect(composer).toHaveValue('/compact\n');
  await expect(other).toHaveValue('');
  expect(dsh.model.seen).toEqual([]);
  expect(JSON.stringify(await dsh.history(sessionId))).not.toMatch(/spoken|compact/);

  await capture(place);
  await tab.close();
  await places(1);
  expect(await insert(place, 'closed')).toBe('place_gone');
});

test('leaving the workspace, disposal, replacement and archiving each end a place for good', async ({
  dsh,
  person,
  newTab,
}) => {
  await startAdmitted(dsh, person);
  const { places, capture, insert } = speaker(person);
  await dsh.lifecycle('create', 'one');
  const tab = await newTab();
  const composer = await dsh.show(tab, 'one');
  const endings = [
    [() => dsh.lifecycle('detach', 'one'), () => dsh.lifecycle('attach', 'one')],
    [() => dsh.lifecycle('dispose', 'one'), () => dsh.lifecycle('create', 'one').then(() => tab.reload())],
    [() => dsh.api('workspace.archiveSession', { sessionId: 'one' })],
  ];
  for (const [end, bringBack] of endings) {
    const [place] = await places(1);
    await expect(composer).toHaveValue('');
    await capture(place);
    await end();
    await places(0);
    await bringBack?.();
    expect(await places(bringBack ? 1 : 0)).not.toContain(place);
    expect(await insert(place, 'stale')).toBe('place_gone');
  }
});

test('a tab that turns to another session ends its place', async ({ dsh, person, newTab }) => {
  await startAdmitted(dsh, person);
  const { places, capture, insert } = speaker(person);
  const sessionId = await dsh.newSession();
  await dsh.call('job_list', {}, sessionId);
  const tab = await newTab();
  const composer = await dsh.show(tab, sessionId);
  const [place] = await places(1);
  await capture(place);
  await tab.getByRole('button', { name: 'New session' }).first().click();
  await expect.poll(() => places(1)).not.toEqual([place]);
  expect(await insert(place, 'stale')).toBe('place_gone');
  await expect(composer).toHaveValue('');
});
