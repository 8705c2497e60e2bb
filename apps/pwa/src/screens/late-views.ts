import type { Component } from 'svelte';
import type { View } from '../state/desk.svelte.ts';
import type { Session } from '../state/session.svelte.ts';

/** Views that most people never open, and so are loaded only when they do. */
export const LATE_VIEWS: Partial<
  Record<View['name'], () => Promise<{ default: Component<{ session: Session }> }>>
> = {
  connectors: () => import('../connectors/ConnectorsView.svelte'),
  bots: () => import('../connectors/BotsView.svelte'),
  assistant: () => import('../assistant/ChatView.svelte'),
  agents: () => import('../agents/AgentsView.svelte'),
  import: () => import('../import/ImportView.svelte'),
};
