import { SaysoError } from '@sayso/protocol/errors';
import { MIN_PASSPHRASE_CHARACTERS } from '@sayso/protocol/limits';
import { Secret } from './secret.ts';

/** NFKC makes the same words open the vault from any keyboard. */
export function typedPassphrase(text: string): Secret {
  return Secret.take(new TextEncoder().encode(text.normalize('NFKC')));
}

export function refuseIfShort(text: string): void {
  if (Array.from(text.normalize('NFKC').trim()).length < MIN_PASSPHRASE_CHARACTERS) {
    throw new SaysoError(
      'short_passphrase',
      `A passphrase needs at least ${MIN_PASSPHRASE_CHARACTERS} characters. Nothing was changed.`,
    );
  }
}

export function chosenPassphrase(text: string): Secret {
  refuseIfShort(text);
  return typedPassphrase(text);
}
