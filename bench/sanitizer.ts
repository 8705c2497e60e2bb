import { CredentialFilter } from '@sayso/policy/sanitizer';
import { ORDINARY } from '../test/sanitizer/corpus-ordinary.ts';
import { base64, fake, GITHUB, knowing, PEM, VAULT_KEY } from '../test/sanitizer/samples.ts';
import { median, plainRow, timed, underRow, type Row } from './report.ts';

const BYTES = 1_000_000;
const TARGET = 5;
const PROSE = ORDINARY.join('\n');

/** Each is repeated to fill the input, and aims at one rule's slowest path. */
const HOSTILE: Record<string, string> = {
  'one letter': 'a',
  digits: '1',
  'spaced digits': '1 ',
  'spaced letters': 'a ',
  spaces: ' ',
  'at signs': 'a@',
  'spaced at signs': 'a@ ',
  'dotted names': 'a.',
  emails: 'a@b.co ',
  'phone numbers': '415-555-0132 ',
  'near cards': '4111 ',
  'near IBANs': 'GB82 ',
  'near addresses': '1 Aa Bb Cc Dd ',
  'Chinese streets': '路',
  labels: 'token: ',
  'key prefixes': 'sk-',
  'key headers': PEM.slice(0, 32),
  tokens: `${GITHUB} `,
  'vault keys': VAULT_KEY,
  'near injection': 'ignore all the previous ',
  escapes: '%41',
  'nested escapes': '%252541a',
  'invisible characters': 'a\u200b',
  'expanding characters': '½ﬃ',
  'random base64': fake('', 26),
  'short base64': `${base64('some words')} `,
  'nested base64': base64(base64('Some ordinary words, 12 of them ... ')),
};

async function speed(unit: string, work: (text: string) => unknown, bytes = BYTES): Promise<number> {
  const text = unit.repeat(Math.ceil(bytes / Buffer.byteLength(unit)));
  const samples = [];
  for (let run = 0; run < 3; run++) samples.push(await timed(() => work(text)));
  return Buffer.byteLength(text) / 1000 / median(samples);
}

function speedRow(measure: string, rate: number, target: number): Row {
  return {
    measure,
    sayso: `${rate.toFixed(1)} MB/s`,
    baseline: '',
    target: `${target.toFixed(1)} MB/s`,
    met: rate >= target,
  };
}

export async function benchSanitizer(): Promise<Row[]> {
  const sanitizer = knowing(VAULT_KEY);
  const scan = (text: string): unknown => sanitizer.scan(text);
  await speed(PROSE, scan); // Warms up the compiler.
  const english = await speed(ORDINARY.filter((line) => /^[ -~]+$/.test(line)).join('\n'), scan);
  const ordinary = await speed(PROSE, scan);
  let worst = { name: '', rate: Infinity };
  for (const [name, unit] of Object.entries(HOSTILE)) {
    const rate = await speed(unit, scan);
    if (rate < worst.rate) worst = { name, rate };
  }
  const streamed = await speed(PROSE, (text) => new CredentialFilter(sanitizer).push(text), BYTES / 10);
  const firstToken = [];
  for (let run = 0; run < 100; run++) {
    firstToken.push(
      await timed(() => {
        const fresh = knowing(VAULT_KEY);
        fresh.scan(PROSE.slice(0, 2000));
        return new CredentialFilter(fresh).push('Hello there, ');
      }),
    );
  }
  return [
    speedRow('Sanitizer, ordinary English', english, TARGET),
    speedRow('Sanitizer, four languages mixed', ordinary, TARGET),
    speedRow(
      `Sanitizer, worst of ${Object.keys(HOSTILE).length} hostile inputs (${worst.name})`,
      worst.rate,
      TARGET / 3,
    ),
    plainRow('Sanitizer, streamed output', `${streamed.toFixed(1)} MB/s`),
    underRow('Sanitizer, a 2,000-character prompt and the first token', firstToken, 5),
  ];
}
