import { Connection } from '../host/connection.ts';
import { Approvals } from '../state/approvals.svelte.ts';
import { kept } from '../state/kept-gate.svelte.ts';
import type { Session } from '../state/session.svelte.ts';
import { Toast } from '../state/toast.svelte.ts';
import Overlay from './GateOverlay.svelte';

export async function keepGateOpen(session: Session, minutes: number): Promise<void> {
  const { token, until } = await session.connection.call('agents.keepOpen', { minutes });
  const connection = await Connection.open(token);
  // A hide in the meantime wins.
  if (session.signal.aborted) return connection.close();
  const toast = new Toast();
  const approvals = new Approvals(connection, token, toast);
  kept.end();
  kept.open = { until, approvals, toast, Overlay, close: () => connection.close() };
  connection.listener = {
    onEvent: (event) => (event.event === 'waiting' ? approvals.update(event) : undefined),
    onEnd: () => kept.end(),
  };
}
