// Builds and packs the last commit twice, in different folders, time zones and locales, and compares the bytes.
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packFreshClone } from './supply/run.ts';

const scratch = mkdtempSync(join(tmpdir(), 'sayso-builds-'));
const builds = [
  { folder: 'first', env: { TZ: 'UTC', LC_ALL: 'C' } },
  { folder: 'second/under another name', env: { TZ: 'Asia/Kathmandu', LC_ALL: 'tr_TR.UTF-8' } },
];

const digests = builds.map(({ folder, env }) => {
  const tarball = packFreshClone(join(scratch, folder), env);
  const digest = createHash('sha256').update(readFileSync(tarball)).digest('hex');
  console.log(`${digest}  ${tarball}`);
  return digest;
});

if (new Set(digests).size === 1) {
  console.log('The builds are identical.');
  rmSync(scratch, { recursive: true });
} else {
  console.error(`The builds differ. Both are left in ${scratch} to compare.`);
  process.exitCode = 1;
}
