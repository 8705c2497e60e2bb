import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { SBOM_FILE, type Sbom } from './documents.ts';
import { LOCKED, lockedAt, nameAt } from './lockfile.ts';

/** What is wrong, which may be nothing, or why the check could not be made. */
export type Outcome = string[] | { notRun: string };

const ALLOWED_LICENCES = [
  '0BSD',
  'Apache-2.0',
  'BlueOak-1.0.0',
  'BSD-2-Clause',
  'BSD-3-Clause',
  'ISC',
  'MIT',
];
const REASONS = 'docs/dependencies.md';
const AUDIT_TIMEOUT_MS = 60_000;

const ownFolders = [...LOCKED.keys()].filter((folder) => !folder.includes('node_modules'));

function shipped(): Sbom['components'] {
  return (JSON.parse(readFileSync(SBOM_FILE, 'utf8')) as Sbom).components;
}

function runtimeDependencies(): Set<string> {
  const names = ownFolders.flatMap((folder) => Object.keys(lockedAt(folder).dependencies ?? {}));
  return new Set(names.filter((name) => !name.startsWith('@sayso/')));
}

/** An expression with AND or OR is refused too, until someone reads it and adds it to the list. */
export function licences(): Outcome {
  return shipped()
    .filter(({ licenses }) => !ALLOWED_LICENCES.includes(licenses[0].expression))
    .map(({ name, licenses }) => `${name} ships under ${licenses[0].expression}, which is not allowed.`);
}

export function reasons(): Outcome {
  const rows = readFileSync(REASONS, 'utf8').matchAll(/^\| (`[^|]+)\| *[^ |]/gm);
  const explained = new Set(
    [...rows].flatMap(([, names = '']) => names.match(/(?<=`)[@\w][\w./-]*(?=`)/g) ?? []),
  );
  const used = runtimeDependencies();
  return [
    ...[...used].filter((name) => !explained.has(name)).map((name) => `${name} has no reason in ${REASONS}.`),
    ...[...explained].filter((name) => !used.has(name)).map((name) => `${name} is only in ${REASONS}.`),
  ];
}

export function lockfile(): Outcome {
  const { allowScripts } = JSON.parse(readFileSync('package.json', 'utf8')) as {
    allowScripts: Record<string, boolean>;
  };
  const problems: string[] = [];
  for (const [folder, { resolved, link, integrity, hasInstallScript, inBundle }] of LOCKED) {
    if (link || ownFolders.includes(folder)) continue;
    if (resolved) problems.push(`${folder} names a download address.`);
    if (!integrity) problems.push(`${folder} has no integrity hash.`);
    if (hasInstallScript && (inBundle || allowScripts[nameAt(folder)] !== false))
      problems.push(
        `${folder} has an install script, and either ships whole or is not denied in allowScripts.`,
      );
  }
  for (const folder of ownFolders) {
    const { dependencies, devDependencies } = lockedAt(folder);
    for (const [name, version] of Object.entries({ ...dependencies, ...devDependencies }))
      if (!/^\d+\.\d+\.\d+(-[\w.]+)?$/.test(version)) problems.push(`${name}@${version} is not pinned.`);
  }
  return problems;
}

function tool(command: string): Outcome {
  const { status, stdout, stderr } = spawnSync(`npm exec --no -- ${command}`, {
    shell: true,
    encoding: 'utf8',
  });
  return status === 0 ? [] : [stdout + stderr];
}

export function secrets(): Outcome {
  return tool('secretlint --secretlintignore .gitignore --maskSecrets "**/*"');
}

export function unusedCode(): Outcome {
  return tool('knip --no-progress --treat-config-hints-as-errors');
}

interface AuditReport {
  vulnerabilities?: Record<string, { severity: string }>;
  message?: string;
}

/** Build tools count too, since they write what ships. */
export function advisories(): Outcome {
  const { stdout } = spawnSync('npm audit --json --include=dev --fetch-retries=0', {
    shell: true,
    encoding: 'utf8',
    timeout: AUDIT_TIMEOUT_MS,
  });
  const { vulnerabilities, message } = JSON.parse(stdout || '{}') as AuditReport;
  if (!vulnerabilities) return { notRun: message ?? 'the registry gave no report' };
  return Object.entries(vulnerabilities)
    .filter(([, { severity }]) => !['info', 'low'].includes(severity))
    .map(([name, { severity }]) => `${name} has a ${severity} advisory. Run "npm audit".`);
}
