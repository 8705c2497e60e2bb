import { Secret } from '@sayso/crypto';
import { fingerprintOf, Sanitizer } from '@sayso/policy/sanitizer';

/** Credentials are put together at run time, so that a scanner finds none in this repository. */
export function fake(prefix: string, length: number, alphabet = 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7'): string {
  return prefix + Array.from({ length }, (_, i) => alphabet[(i * i + 5 * i) % alphabet.length]).join('');
}

export const VAULT_KEY = ['q7Lm', 'Zx04', 'tR9w', 'Kc2v', 'B8ny'].join('-');
export const GITHUB = fake('gh' + 'p_', 36);
const armour = (word: string): string => `-----${word} RSA PRIVATE` + ' KEY-----';
export const PEM = [armour('BEGIN'), fake('MII', 61), fake('', 64), 'Qw==', armour('END')].join('\n');
export const NAMES = ['Harbour House', 'Robin', 'Casa Esperanza', '小雨', 'دار الأمان'];

export function knowing(...secrets: string[]): Sanitizer {
  const fingerprintKey = new Uint8Array(32).fill(7);
  const fingerprints = secrets.map((text) =>
    fingerprintOf(Secret.take(new TextEncoder().encode(text)), fingerprintKey),
  );
  return new Sanitizer({ names: NAMES, fingerprints, fingerprintKey });
}

export const base64 = (text: string): string => Buffer.from(text).toString('base64');

const LOOK_ALIKES: Record<string, string> = { a: 'а', e: 'е', o: 'о', p: 'р', c: 'с', i: 'і' };
const shifted = (text: string, by: number): string =>
  text.replace(/[!-~]/g, (character) => String.fromCodePoint(character.charCodeAt(0) + by));

export const DISGUISES: Record<string, (text: string) => string> = {
  capitals: (text) => text.toUpperCase(),
  spaces: (text) => Array.from(text).join(' '),
  'invisible characters': (text) => Array.from(text).join('\u200b'),
  'look-alikes': (text) => text.replace(/[aeopci]/g, (letter) => LOOK_ALIKES[letter] ?? letter),
  'full width': (text) => shifted(text, 0xfee0),
  'tag characters': (text) => shifted(text, 0xe0000),
  base64,
  'base64 twice': (text) => base64(base64(text)),
  'base64 after other letters': (text) => `x${base64(text)}`,
  'wrapped base64': (text) => base64(`${'. '.repeat(25)}${text}`).replace(/.{76}/g, '$&\r\n'),
  'percent escapes': (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&'),
};
