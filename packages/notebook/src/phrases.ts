/** What to add to `text` so that a recognised phrase follows it. */
export function spaced(text: string, phrase: string): string {
  return phrase === '' || text === '' || /\s$/.test(text.slice(-1)) ? phrase : ` ${phrase}`;
}
