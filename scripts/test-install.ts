// Installs the last commit from a tarball and from a git URL, and does the main job with each, offline.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packFreshClone, run } from './supply/run.ts';

const scratch = mkdtempSync(join(tmpdir(), 'sayso-install-'));
const canIsolate = spawnSync('unshare', ['-rn', 'ip', 'link', 'set', 'lo', 'up']).status === 0;

function doMainJob(label: string, command: string): void {
  const job = ['--import', 'tsx', 'test/install/main-job.ts', command];
  if (canIsolate)
    run('unshare', ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', process.execPath, ...job]);
  else run(process.execPath, job);
  console.log(
    `${label}: passed ${canIsolate ? 'with no network' : 'WITH a network, since "unshare -rn" does not work here'}`,
  );
}

try {
  const clone = join(scratch, 'clone');
  const tarball = packFreshClone(clone);
  console.log(`The tarball is ${(statSync(tarball).size / 1e6).toFixed(1)} MB.`);
  const prefix = join(scratch, 'global');
  // An empty cache, so that the tarball must hold everything.
  const offline = ['--offline', '--cache', join(scratch, 'cache'), '--ignore-scripts'];
  run('npm', ['install', '--global', '--prefix', prefix, ...offline, tarball], { cwd: scratch });
  rmSync(clone, { recursive: true });
  doMainJob('Tarball', join(prefix, 'bin/sayso'));

  const project = join(scratch, 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  const url = `git+${pathToFileURL('.').href}`;
  run('npm', ['install', url], { cwd: project });
  doMainJob('Git URL, in a project', join(project, 'node_modules/.bin/sayso'));

  const gitPrefix = join(scratch, 'global-from-git');
  run('npm', ['install', '--global', '--prefix', gitPrefix, url], { cwd: scratch });
  doMainJob('Git URL, globally', join(gitPrefix, 'bin/sayso'));
} finally {
  rmSync(scratch, { recursive: true });
}
