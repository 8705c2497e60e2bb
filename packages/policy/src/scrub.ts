import type { Secret } from '@sayso/crypto';

const GONE = '[key]';

/** Base64 has three spellings of a text, by where it starts. Each end depends on its neighbour, and is left off. */
function inBase64(text: string): string[] {
  const forms = [0, 1, 2].map((shift) =>
    btoa(' '.repeat(shift) + text)
      .replace(/=+$/, '')
      .slice(shift && shift + 1, -1),
  );
  return [...forms, ...forms.map((form) => form.replaceAll('+', '-').replaceAll('/', '_'))].filter(
    (form) => form.length >= 8,
  );
}

/** For an answer that echoes the key that it was sent, in the ways that servers do. */
export function withoutSecret(text: string, secret: Secret): string {
  // SECURITY: the key is only searched for.
  const key = secret.expose((bytes) => new TextDecoder().decode(bytes));
  const escaped = JSON.stringify(key).slice(1, -1);
  const forms = new Set([
    key,
    escaped,
    escaped.replaceAll('/', '\\/'),
    encodeURIComponent(key),
    ...inBase64(key),
  ]);
  return [...forms].reduce((clean, form) => clean.replaceAll(form, GONE), text);
}
