// The half that runs in DSH's process. It holds no token: it can only ask, on Sayso's local socket.
import { AgentConnection } from '../../../host/src/adapters/agent-connection.ts';
import type { Context } from './dsh.ts';
import { Link } from './link.ts';
import { Places } from './places.ts';
import { serveTabs } from './tabs.ts';
import { ToolGate } from './tool-gate.ts';

export const inject = ['sessions', 'workspaceRegistry', 'tools', 'webServer'];

/** Ahead of DSH's own listeners, whichever loaded first. */
const FIRST = { prepend: true };

/** `sayso dsh install` writes the configuration. */
export function apply(dsh: Context, { dataFolder }: { dataFolder: string }): void {
  const places = new Places(dsh, (list) => link.tell({ call: 'places', places: list }));
  const link: Link = new Link((options) => new AgentConnection(dataFolder, options), {
    onAdmitted: () => places.renew(),
    obey: (order) => places.obey(order),
  });

  const gate = new ToolGate((call, withdrawn) => link.ask(call, withdrawn));
  dsh.tools.guard((execution) => gate.objection(execution));
  dsh.on('tools/pre-execute', (execution, next) => gate.before(execution, next), FIRST);
  dsh.on('approval/request', (request) => gate.answer(request), FIRST);
  dsh.on('tools/result', (execution) => gate.after(execution));

  dsh.on('session/created', () => places.review());
  dsh.on('session/disposed', () => places.review());
  dsh.on('domain/changed', ({ domain }) => {
    if (domain !== 'workspace') return;
    // The registry shows a change only after this event. Looking now too catches one that is about to be undone.
    places.review();
    setImmediate(() => places.review());
  });

  dsh.effect(() => serveTabs(dsh.webServer, places));
  dsh.effect(() => {
    link.start();
    return () => link.stop();
  });
}
