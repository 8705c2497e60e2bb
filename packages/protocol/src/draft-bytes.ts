import type { Draft } from './notes.ts';

/** A line of JSON, then the text as it is: escaping could make the longest draft outgrow its envelope. */
export function draftToBytes({ text, ...rest }: Draft): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(rest)}\n${text}`);
}

/** The result is unchecked: anyone who has the public key can write an envelope. */
export function draftFromBytes(bytes: Uint8Array): unknown {
  const whole = new TextDecoder().decode(bytes);
  const lineEnd = whole.indexOf('\n');
  return { ...(JSON.parse(whole.slice(0, lineEnd)) as object), text: whole.slice(lineEnd + 1) };
}
