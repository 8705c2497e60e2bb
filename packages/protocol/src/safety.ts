import * as z from 'zod';
import { passphrase } from './credentials.ts';
import { MAX_NAME_CHARACTERS, MAX_STARTER_CHARACTERS, MAX_STARTER_NOTES } from './limits.ts';
import { id } from './notes.ts';
import { LANGUAGES, MAX_PANIC_TAPS, MIN_PANIC_TAPS, PROFILES } from './outward.ts';
import { spellShortcut } from './shortcut.ts';

function oneOf<T extends string>(names: readonly [T, ...T[]]): z.ZodType<T, string> {
  return z
    .string('must be in quotes')
    .trim()
    .toLowerCase()
    .pipe(z.enum(names, `must be one of ${names.join(', ')}`));
}

export const profile = oneOf(PROFILES);
export const language = oneOf(LANGUAGES);

const TITLE_RULE = `must be one line of up to ${MAX_NAME_CHARACTERS} characters, in quotes`;
export const title = z
  .string(TITLE_RULE)
  .trim()
  .max(MAX_NAME_CHARACTERS)
  .regex(/^[^\p{Cc}\p{Surrogate}]*$/u, TITLE_RULE);

const SHORTCUT_RULE =
  'must be like "Ctrl+Shift+H": an F key, or a letter or digit with Ctrl, Alt or Meta, that the browser does not need';
export const shortcut = z.string(SHORTCUT_RULE).transform(spellShortcut).pipe(z.string(SHORTCUT_RULE));

export const panicTaps = z
  .int(`must be a whole number from ${MIN_PANIC_TAPS} to ${MAX_PANIC_TAPS}, without quotes`)
  .min(MIN_PANIC_TAPS)
  .max(MAX_PANIC_TAPS);

export const safetyRoutes = {
  '/safety/disguise/profile': z.strictObject({ profile, title: title.optional() }),
  '/safety/language': z.strictObject({ language }),
  /** Arming, disarming and any change while armed need the passphrase. */
  '/safety/panic_tap_count': z.strictObject({
    count: panicTaps,
    armed: z.boolean().optional(),
    passphrase: passphrase.optional(),
  }),
  '/safety/panic': z.strictObject({}),
  /** Wipes, unless anything has been written since this session's proven backup. */
  '/safety/travel': z.strictObject({ backup: id }),
  '/safety/shortcut': z.strictObject({ shortcut, isSystemWide: z.boolean() }),
  '/safety/ephemeral': z.strictObject({ atNextStart: z.boolean() }),
  '/safety/ephemeral/confirm': z.strictObject({ isWanted: z.boolean() }),
  /** Its answer tells the browser to drop all that it keeps for this origin. */
  '/safety/forget': z.strictObject({}),
};

export const safetyCalls = {
  'vault.setUpOther': z.strictObject({
    current: passphrase,
    next: passphrase,
    notes: z.array(z.string().max(MAX_STARTER_CHARACTERS)).max(MAX_STARTER_NOTES),
  }),
  'backup.status': z.strictObject({}),
  'backup.begin': z.strictObject({ passphrase }),
  /** No bytes mean the end. */
  'backup.read': z.strictObject({ id }),
  /** The page has read its file back. */
  'backup.proven': z.strictObject({ id }),
};

export interface BackupStatus {
  readonly provenAt?: number;
  readonly notesInNoBackup: number;
}

export interface SafetyResults {
  'backup.status': BackupStatus;
  'backup.begin': { readonly id: string; readonly size: number };
  'backup.read': { readonly bytes: Uint8Array };
}

export type SafetyCall = keyof typeof safetyCalls;
