import { Sanitizer } from '@sayso/policy/sanitizer';
import { SaysoError } from '@sayso/protocol/errors';

const LIMIT_MIB = 16;
const LINES_PER_WRITE = 1000;

async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMIT_MIB * 2 ** 20)
      throw new SaysoError(
        'too_large',
        `The text is over ${LIMIT_MIB} MiB, so it was not scanned. Split it up.`,
      );
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function decode(bytes: Buffer): string | undefined {
  const mark = bytes.subarray(0, 2).toString('hex');
  const encoding = mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-32, and UTF-16 without its mark, can pass for text that is full of NULs.
    return text.replaceAll('\0', '').length < text.length * 0.8 ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Prints where each finding is, and never what it says. Gives the exit code. */
export async function scan(names: readonly string[]): Promise<number> {
  if (process.stdin.isTTY) console.error('Type or paste the text, then press Ctrl+D (on Windows, Ctrl+Z).');
  const text = decode(await readInput());
  if (text === undefined) {
    console.error(
      'The input is not UTF-8, or UTF-16 with a byte order mark, so it was not scanned. Convert it to UTF-8.',
    );
    return 1;
  }
  const findings = new Sanitizer({ names }).scan(text);
  let line = 1;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  for (let first = 0; first < findings.length; first += LINES_PER_WRITE) {
    const lines = findings.slice(first, first + LINES_PER_WRITE).map(({ kind, rule, start, end }) => {
      for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = text.indexOf('\n', (lineStart = lineEnd + 1));
      return `${JSON.stringify({ kind, rule, line, column: start - lineStart + 1, start, end })}\n`;
    });
    process.stdout.write(lines.join(''));
  }
  return findings.length ? 1 : 0;
}
