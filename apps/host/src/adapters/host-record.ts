// An empty file in the runtime folder, whose name says which process serves a data folder, and on which port.
// It outlives its host, because that host's windows may.
import { closeSync, openSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { markOfFolder, runtimeFolder } from './paths.ts';

export interface HostRecord {
  readonly path: string;
  readonly folderMark: string;
  readonly pid: number;
  readonly port: number;
}

export function hostRecords(): HostRecord[] {
  const runtime = runtimeFolder();
  return readdirSync(runtime).flatMap((name) => {
    const [, folderMark, pid, port] = /^(\w+)\.([1-9]\d*)\.(\d+)$/.exec(name) ?? [];
    return folderMark
      ? [{ path: join(runtime, name), folderMark, pid: Number(pid), port: Number(port) }]
      : [];
  });
}

export function lastHostOf(folder: string): HostRecord | undefined {
  return hostRecords().find(({ folderMark }) => folderMark === markOfFolder(folder));
}

export function forgetHost(folder: string): void {
  const last = lastHostOf(folder);
  if (last) rmSync(last.path, { force: true });
}

/** The caller holds the folder's lock. */
export function recordHost(folder: string, port: number): void {
  forgetHost(folder);
  closeSync(openSync(join(runtimeFolder(), `${markOfFolder(folder)}.${process.pid}.${port}`), 'w', 0o600));
}
