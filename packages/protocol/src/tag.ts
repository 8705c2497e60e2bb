/** A note, a bot's trigger and a connector must all spell a tag alike. */
export function tidyTag(typed: string): string {
  return typed.trim().normalize('NFC').replace(/^#/, '').toLowerCase();
}
