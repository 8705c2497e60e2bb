// The few fixed programs that Sayso starts for itself. No caller outside chooses one, or its arguments.
import { execFile, spawn } from 'node:child_process';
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
