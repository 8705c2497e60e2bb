// What a window may see and do while its notes are locked and only the gate is open.
import type { Action, Call, Handlers, Waiting } from '@sayso/protocol';
import type { Page } from '../enrolment.ts';
import type { GateService } from '../service.ts';

/** Only what a local program itself asked for, and never a note. */
export function isShownWhileLocked(action: Action): boolean {
  if (action.kind === 'connector')
    return (
      action.startedBy?.kind === 'local' &&
      action.effect?.type !== 'read_notes' &&
      action.effect?.type !== 'add_note'
    );
  return action.asker.kind === 'local' && ['agent_tool', 'admit_agent', 'shell'].includes(action.kind);
}

export function waitingWhileLocked({ pending }: Waiting): Waiting {
  return { pending: pending.filter(({ action }) => isShownWhileLocked(action)), leases: [] };
}

export function handlersWhileLocked(guard: GateService, page: Page): Partial<Handlers<Call>> {
  const all = guard.handlersFor(page);
  return {
    'gate.waiting': async (input) => waitingWhileLocked(await all['gate.waiting'](input)),
    'gate.settings': all['gate.settings'],
    'gate.deny': all['gate.deny'],
    'session.active': () => {
      guard.personSeen();
      return Promise.resolve();
    },
  };
}
