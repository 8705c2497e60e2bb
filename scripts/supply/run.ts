import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { join } from 'node:path';

/** Runs a program as a person's shell would, without the settings that `npm run` exports. Throws if it fails. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|command|config_(local_)?prefix)/.test(name),
  );
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    ...options,
    // The checkout's own install has filled the cache.
    env: { ...Object.fromEntries(inherited), npm_config_prefer_offline: 'true', ...options.env },
    encoding: 'utf8',
  });
  if (status !== 0)
    throw new Error(`${[program, ...args].join(' ')} failed.\n${stdout}${stderr}`, { cause: error });
  return stdout.trim();
}

/** Packs a fresh clone of the last commit, made in `folder`, and returns the tarball's path. */
export function packFreshClone(folder: string, env: NodeJS.ProcessEnv = {}): string {
  run('git', ['clone', '--quiet', '.', folder]);
  return join(folder, run('npm', ['pack', '--silent'], { cwd: folder, env }));
}
