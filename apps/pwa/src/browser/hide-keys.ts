import { spellShortcut } from '@sayso/protocol/shortcut';

const SHIFTS = 3;
const BETWEEN_SHIFTS_MS = 1500;

/** Undefined for keys that cannot be a shortcut. On a layout with no Latin letters, the key's place counts. */
export function shortcutOf({
  key = '',
  code = '',
  ctrlKey,
  altKey,
  shiftKey,
  metaKey,
}: Partial<KeyboardEvent>): string | undefined {
  const held = Object.entries({ Ctrl: ctrlKey, Alt: altKey, Shift: shiftKey, Meta: metaKey }).filter(
    ([, isDown]) => isDown,
  );
  const name = /^\w+$/.test(key) && key !== 'Dead' ? key : code.replace(/^(Key|Digit)/, '');
  return spellShortcut([...held.map(([modifier]) => modifier), name].join('+'));
}

/** The shortcut, or Shift three times with nothing else in between. */
export function onHideKeys(shortcut: () => string, hide: () => void): void {
  let shifts = 0;
  let lastShiftAt = -Infinity;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.repeat) return;
    if (event.key !== 'Shift') shifts = 0;
    else {
      shifts = event.timeStamp - lastShiftAt < BETWEEN_SHIFTS_MS ? shifts + 1 : 1;
      lastShiftAt = event.timeStamp;
    }
    if (shifts < SHIFTS && shortcutOf(event) !== shortcut()) return;
    shifts = 0;
    event.preventDefault();
    event.stopPropagation();
    hide();
  };
  addEventListener('keydown', onKeyDown, { capture: true });
  addEventListener('pointerdown', () => (shifts = 0), { capture: true, passive: true });
}
