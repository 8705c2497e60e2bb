import { expect, test, vi } from 'vitest';
import { Places } from './places.ts';

const SHOWING = { session: 'one', title: 'Plan' };

async function captured() {
  const live = new Map([['one', { id: 'one', header: {} }]]);
  const workspaces = [{ id: 'w', title: 'garden', sessionIds: ['one'] }];
  const registry = { list: () => workspaces, archivedSessionIds: [] };
  const announce = vi.fn();
  const places = new Places({ sessions: live, workspaceRegistry: registry }, announce);
  const tab = { perform: vi.fn(async () => true) };
  const listed = () => announce.mock.lastCall[0];
  places.show(tab, SHOWING);
  const [{ id: place }] = listed();
  await places.obey({ order: 1, do: 'capture', place });
  const insert = (capture = 1) => places.obey({ order: 2, do: 'insert', place, capture, text: 'Hello' });
  return { live, workspaces, registry, places, tab, listed, place, insert };
}

test('a capture allows one insertion, and survives a new title', async () => {
  const { places, tab, listed, place, insert } = await captured();
  places.show(tab, { ...SHOWING, title: 'Renamed' });
  expect(listed()).toEqual([{ id: place, title: 'Renamed', workspace: 'garden' }]);
  expect([await insert(7), await insert(), await insert()]).toEqual([false, true, false]);
  expect(tab.perform).toHaveBeenLastCalledWith({ do: 'insert', session: 'one', text: 'Hello' });
});

test.each([
  ['disposal', ({ live }) => live.clear()],
  ['a replacement with the same id', ({ live }) => live.set('one', { id: 'one', header: {} })],
  ['archiving', ({ registry }) => registry.archivedSessionIds.push('one')],
  ['leaving the workspace', ({ workspaces }) => workspaces.pop()],
  ['a move to a namesake', ({ workspaces }) => (workspaces[0] = { ...workspaces[0], id: 'v' })],
  ['a second workspace', ({ workspaces }) => workspaces.push({ ...workspaces[0], id: 'v' })],
  ['showing another session', ({ places, tab }) => places.show(tab, { session: 'two', title: '' })],
  ['closing the tab', ({ places, tab }) => places.show(tab, null)],
  ['a new connection to Sayso', ({ places }) => places.renew()],
])('%s ends a place, even once it is undone', async (_name, end) => {
  const world = await captured();
  const { live, workspaces, registry, places, tab, listed, place, insert } = world;
  const [session, workspace] = [live.get('one'), workspaces[0]];
  end(world);
  expect(await insert()).toBe(false);

  live.set('one', session);
  workspaces.splice(0, 2, workspace);
  registry.archivedSessionIds = [];
  places.show(tab, SHOWING);
  expect(listed()).toHaveLength(1);
  expect(listed()[0].id).not.toBe(place);
  expect(await insert()).toBe(false);
  expect(tab.perform).toHaveBeenCalledOnce();
});
