import type { Component } from 'svelte';
import type { Approvals } from './approvals.svelte.ts';
import type { Toast } from './toast.svelte.ts';

export interface OpenGate {
  readonly until: number;
  readonly approvals: Approvals;
  readonly toast: Toast;
  readonly Overlay: Component<{ gate: OpenGate }>;
  close(): void;
}

/** A gate that a passkey has kept open. It outlasts this window's lock, and can reach no note. */
class KeptGate {
  open = $state.raw<OpenGate>();
  /** It is here because it must outlast the lock too. */
  isNotifying = $state(false);

  end(): void {
    this.open?.close();
    this.open = undefined;
  }
}

export const kept = new KeptGate();
