// Makes the "try a sample" clip. Needs flite and sox.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SENTENCES = ['Please water the plants in the kitchen.', 'We also need bread and milk for the weekend.'];
const OUTPUT = fileURLToPath(new URL('../apps/pwa/public/sample.wav', import.meta.url));

const folder = mkdtempSync(join(tmpdir(), 'sample-'));
try {
  const parts = SENTENCES.map((sentence, index) => {
    const spoken = join(folder, `${String(index)}.wav`);
    const padded = join(folder, `${String(index)}-padded.wav`);
    execFileSync('flite', ['-voice', 'rms', '-t', sentence, '-o', spoken]);
    // The lead gives a microphone time to start, and the gap makes two phrases.
    execFileSync('sox', [spoken, padded, 'pad', '0.5', index === 0 ? '0.9' : '0.3']);
    return padded;
  });
  execFileSync('sox', ['--no-dither', ...parts, '-r', '16000', '-c', '1', '-b', '16', OUTPUT]);
} finally {
  rmSync(folder, { recursive: true });
}
