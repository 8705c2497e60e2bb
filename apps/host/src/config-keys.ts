import type { Outward } from '@sayso/protocol';

/** Each setting's name in config.toml. */
export const OUTWARD_KEYS = {
  profile: 'disguise',
  title: 'title',
  language: 'language',
  hideShortcut: 'hide_shortcut',
  isShortcutSystemWide: 'system_shortcut',
  panicTaps: 'panic_taps',
  isPanicArmed: 'panic_armed',
  startsEphemeral: 'ephemeral',
} as const satisfies Record<keyof Outward, string>;

export const TOP_LEVEL_KEYS: readonly string[] = [
  'port',
  ...Object.values(OUTWARD_KEYS),
  'sentinel',
  'shell',
  'audit',
  'bot',
];
