const MODIFIERS = [
  ['Ctrl', /^(ctrl|control)$/i],
  ['Alt', /^(alt|option)$/i],
  ['Shift', /^shift$/i],
  ['Meta', /^(meta|super|win|cmd|command)$/i],
] as const;

export type Modifier = (typeof MODIFIERS)[number][0];

/** Keys that a browser never passes to a page, and keys that writing needs. */
const TAKEN = /^((Ctrl|Meta|Ctrl\+Shift|Shift\+Meta)\+[NQTVWZ]|(Ctrl|Meta)\+[ACXY]|Alt\+F4)$/;

/** A shortcut in its one spelling, such as `Ctrl+Shift+H`. Undefined if it could not be relied on. */
export function spellShortcut(typed: string): string | undefined {
  const words = typed.split(/[+-]/).map((word) => word.trim());
  const key = words.pop()?.toUpperCase() ?? '';
  const held = MODIFIERS.filter(([, names]) => words.some((word) => names.test(word))).map(([name]) => name);
  const isUsable =
    /^F([1-9]|1[0-2])$/.test(key) || (/^[A-Z0-9]$/.test(key) && held.some((name) => name !== 'Shift'));
  const spelled = [...held, key].join('+');
  return isUsable && held.length === words.length && !TAKEN.test(spelled) ? spelled : undefined;
}

/** Of a shortcut that `spellShortcut` gave. */
export function partsOfShortcut(shortcut: string): { modifiers: Modifier[]; key: string } {
  const words = shortcut.split('+');
  return { modifiers: words.slice(0, -1) as Modifier[], key: words.at(-1) ?? '' };
}
