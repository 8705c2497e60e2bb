// What the plugin's two halves say to each other, over one WebSocket for each DSH tab.

/** The package's name in DSH, which its loader knows the client half by. */
export const PLUGIN_NAME = 'sayso-dsh';
export const TAB_PATH = '/sayso/tab';
export const MAX_TITLE_CHARACTERS = 100;

export interface Showing {
  readonly session: string;
  readonly title: string;
}

export type FromTab =
  { readonly showing: Showing | null } | { readonly ticket: number; readonly isDone: boolean };

export type Errand =
  | { readonly do: 'capture'; readonly session: string }
  | { readonly do: 'insert'; readonly session: string; readonly text: string };

/** A tab that wakes after `expires` (Unix milliseconds) does nothing: the person has been told that it failed. */
export type ToTab = Errand & { readonly ticket: number; readonly expires: number };
