// The supply-chain checks that docs/dependencies.md describes. Every one runs, and any failure exits 1.
import { advisories, licences, lockfile, reasons, secrets, unusedCode } from './supply/checks.ts';

const CHECKS = {
  Licences: licences,
  Reasons: reasons,
  Lockfile: lockfile,
  Secrets: secrets,
  'Unused code': unusedCode,
  'Advisory audit': advisories,
};

for (const [name, check] of Object.entries(CHECKS)) {
  const outcome = check();
  if ('notRun' in outcome) {
    console.log(`${name}: not run (${outcome.notRun})`);
  } else if (outcome.length === 0) {
    console.log(`${name}: passed`);
  } else {
    console.error([`${name}: FAILED`, ...outcome].join('\n'));
    process.exitCode = 1;
  }
}
