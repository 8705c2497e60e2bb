export const PROFILES = ['notes', 'calculator', 'files', 'sayso'] as const;
export type Profile = (typeof PROFILES)[number];

export const LANGUAGES = ['auto', 'en', 'es', 'zh', 'ar'] as const;
export type Language = (typeof LANGUAGES)[number];

export const MIN_PANIC_TAPS = 2;
export const MAX_PANIC_TAPS = 10;

/** The settings that are needed while locked. They are not sealed, and both vaults share them. */
export interface Outward {
  readonly profile: Profile;
  /** Empty for the profile's own name. */
  readonly title: string;
  readonly language: Language;
  readonly hideShortcut: string;
  /** The shortcut is also bound in the desktop, at each start. */
  readonly isShortcutSystemWide: boolean;
  readonly panicTaps: number;
  readonly isPanicArmed: boolean;
  readonly startsEphemeral: boolean;
}

export const DEFAULT_OUTWARD: Outward = {
  profile: 'notes',
  title: '',
  language: 'auto',
  hideShortcut: 'Ctrl+Shift+H',
  isShortcutSystemWide: false,
  panicTaps: 3,
  isPanicArmed: false,
  startsEphemeral: false,
};
