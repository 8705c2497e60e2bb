// The few fixed programs that Sayso starts for itself. No caller outside chooses one, or its arguments.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Cry } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import type { HostRecord } from './host-record.ts';

const TOOL_MS = 5000;

type Tool = 'gsettings' | 'gdbus' | 'systemctl' | 'launchctl' | 'findmnt' | 'lsblk' | 'fdesetup';

/** What it printed, or undefined if it is missing or failed. */
export function askSystem(tool: Tool, ...args: string[]): Promise<string | undefined> {
  return promisify(execFile)(tool, args, { timeout: TOOL_MS }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}

export async function askDesktop(tool: 'gsettings' | 'gdbus', ...args: string[]): Promise<string> {
  const answer = await askSystem(tool, ...args);
  if (answer === undefined)
    throw new SaysoError(
      'no_desktop',
      `The desktop did not take the shortcut: ${tool} is missing or failed.`,
    );
  return answer;
}

/** Tells the windows of a host that has stopped. */
export function startCrier(cry: Cry['cry'], { folderMark, pid, port }: HostRecord): void {
  const script = fileURLToPath(new URL('crier.js', import.meta.url));
  spawn(process.execPath, [script, cry, folderMark, String(pid), String(port)], {
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    .on('error', () => undefined)
    .unref();
}

/** Runs DSH's own plugin command. `plugin` is a fixed word, since Windows needs a shell to start `dsh.cmd`. */
export async function changeDshPlugins(home: string, verb: 'add' | 'remove', plugin: string): Promise<void> {
  const dsh = spawn('dsh', ['plugin', '--profile', 'web', verb, plugin], {
    cwd: home,
    env: { ...process.env, DSH_HOME: home },
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  const [code] = (await once(dsh, 'close').catch(() => [])) as unknown[];
  if (code !== 0)
    throw new SaysoError(
      'cannot_start',
      `DSH did not ${verb} the plugin. Check that dsh and pnpm are on your PATH, then try again.`,
    );
}
