import { expect, test, vi } from 'vitest';
import { Composer } from './composer.ts';

function captured() {
  const state = { draft: 'Typed', draftRev: 4, phase: 'plain' };
  const scope = { bail: vi.fn(() => true) };
  const page = { current: 'one', state, scope, input: { state: { getSnapshot: () => state } } };
  const composer = new Composer({
    sessions: { list: { getSnapshot: () => page }, scope: () => page.scope },
    conversation: { input: { for: () => page.input } },
  });
  composer.perform({ do: 'capture', session: 'one' });
  return { page, insert: () => composer.perform({ do: 'insert', session: 'one', text: 'more' }) };
}

test('it offers DSH the captured revision, once', () => {
  const { page, insert } = captured();
  page.state.draftRev++;
  expect([insert(), insert()]).toEqual([true, false]);
  expect(page.scope.bail.mock.calls.map((call) => call[2])).toEqual([
    { text: ' more', span: { start: 5, end: 5, draftRev: 4 } },
  ]);
});

test.each([
  ['another session is on screen', (page) => (page.current = 'two')],
  ['the draft is being sent', (page) => (page.state.phase = 'submitting')],
  ['the composer was made again', (page) => (page.input = { ...page.input })],
])('it writes nothing when %s', (_name, change) => {
  const { page, insert } = captured();
  change(page);
  expect(insert()).toBe(false);
  expect(page.scope.bail).not.toHaveBeenCalled();
});
