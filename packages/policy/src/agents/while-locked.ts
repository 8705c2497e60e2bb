import type { Action } from '@sayso/protocol';

/** Behind the lock screen a card may show only what a local program itself asked for, and never a note. */
export function isShownWhileLocked(action: Action): boolean {
  if (action.kind === 'connector')
    return action.startedBy?.kind === 'local' && action.effect?.type !== 'read_notes' && action.effect?.type !== 'add_note';
  return action.asker.kind === 'local' && ['agent_tool', 'admit_agent', 'shell'].includes(action.kind);
}
