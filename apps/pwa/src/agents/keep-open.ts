import { Connection } from '../host/connection.ts';
import { Approvals } from '../state/approvals.svelte.ts';
import { kept } from '../state/kept-gate.svelte.ts';
import type { Session } from '../state/session.svelte.ts';
import { Toast } from '../state/toast.svelte.ts';
import Overlay from './GateOverlay.svelte';
import { onPersonActive } from '../browser/activity.ts';
import { coalesced } from '../state/coalesce.ts';

export async function keepGateOpen(session: Session, minutes: number): Promise<void> {
  const { token, until } = await session.connection.call('agents.keepOpen', { minutes });
  const connection = await Connection.open(token);
  // A hide in the meantime wins.
  if (session.signal.aborted) {
    connection.close();
    return;
  }
  const toast = new Toast();
  const approvals = new Approvals(connection, token, toast);
  const closed = new AbortController();
  // The dead-man switch must still be able to tell that someone is here.
  const report = coalesced(() => connection.call('session.active', {}).catch(() => undefined));
  onPersonActive(() => void report(), closed.signal);
  const close = (): void => {
    closed.abort();
    connection.close();
  };
  kept.end();
  kept.open = { until, approvals, toast, Overlay, close };
  connection.listener = {
    onEvent: (event) => (event.event === 'waiting' ? approvals.update(event) : undefined),
    onEnd: () => kept.end(),
  };
}
