// Everything that is needed only after unlocking, as one chunk.
export { prepareSlots } from './browser/slots.ts';
export { default as Workspace } from './screens/Workspace.svelte';
export { Session } from './state/session.svelte.ts';
