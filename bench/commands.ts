import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { manifestWith, signed, writePackage } from '../test/support/connectors.ts';
import { PASSPHRASE, type Sayso } from '../test/support/sayso.ts';
import { median, ms, plainRow, repeat, timed, type Row } from './report.ts';
import { anyText, seed } from './seed.ts';
import { using } from './host.ts';

const ROUNDS = 5;

async function typically(work: () => unknown): Promise<string> {
  return ms(median(await repeat(ROUNDS, () => timed(work))));
}

function timeOf(sayso: Sayso, args: string[], input = '', before?: () => void): Promise<string> {
  return typically(async () => {
    before?.();
    const { code, stderr } = await sayso.run(args, input);
    if (code !== 0) throw new Error(`sayso ${args.join(' ')}: ${stderr}`);
  });
}

async function benchScan(sayso: Sayso, notes: number): Promise<Row> {
  const [file, text] = [join(sayso.scratch, 'text.txt'), Array.from({ length: notes }, anyText).join('\n')];
  writeFileSync(file, text);
  const peer = [
    'node_modules/secretlint/bin/secretlint.js',
    '--no-glob',
    '--secretlintrc',
    resolve('.secretlintrc.json'),
    file,
  ];
  // Random words can spell a finding, and then it exits 1.
  const own = await typically(() => sayso.run(['scan'], text));
  return plainRow(
    `\`scan\`, ${(text.length / 1000).toFixed(0)} kB`,
    own,
    `secretlint, credentials only: ${await typically(() => execFileSync(process.execPath, peer))}`,
  );
}

function benchVault(count: number): Promise<Row> {
  return using(async (sayso) => {
    await seed(sayso.folder, count);
    const backup = join(sayso.scratch, 'backup.age');
    const passphrases = `${PASSPHRASE}\n${randomBytes(8).toString('hex')}\n`;
    const times = [
      await timeOf(sayso, ['vault', 'check'], passphrases),
      await timeOf(sayso, ['backup', '--to', backup], passphrases, () => rmSync(backup, { force: true })),
    ];
    return plainRow(`${count.toLocaleString('en')} notes: \`vault check\`; \`backup\``, times.join('; '));
  });
}

/** Whole processes, for the commands that no other part times. */
export function benchCommands(): Promise<Row[]> {
  return using(async (sayso) => {
    await sayso.init();
    const connector = writePackage(join(sayso.scratch, 'relay'), signed(manifestWith([])));
    const bare = `\`node -e 0\`: ${await typically(() => spawnSync(process.execPath, ['-e', '0']))}`;
    const rows = [];
    for (const [name, ...rest] of [
      ['--version'],
      ['hide'],
      ['doctor'],
      ['connector check', connector],
      ['connector test', connector, 'state_get', '--input', '{"key":"a"}'],
      ['transcribe', 'apps/pwa/public/sample.wav'],
    ] as [string, ...string[]][])
      rows.push(plainRow(`\`${name}\``, await timeOf(sayso, [...name.split(' '), ...rest]), bare));
    return [
      ...rows,
      await benchScan(sayso, 3),
      await benchScan(sayso, 10_000),
      await benchVault(10),
      await benchVault(10_000),
    ];
  });
}
