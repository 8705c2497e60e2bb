import { MIN_PASSPHRASE_CHARACTERS } from '@sayso/protocol/limits';
import { t } from '../locales/text.ts';

export function problemWith(passphrase: string, repeated: string): string | undefined {
  if (passphrase.length < MIN_PASSPHRASE_CHARACTERS) return t.errors.short_passphrase;
  return passphrase === repeated ? undefined : t.passphrase.mismatch;
}
