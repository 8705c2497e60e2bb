import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Enough for a tree that keeps forking while it is being frozen. */
const MAX_PASSES = 20;

interface Process {
  readonly id: number;
  readonly parent: number;
  /** Its session on Linux, and its process group elsewhere. */
  readonly leader: number;
}

function linuxProcess(id: string): Process[] {
  try {
    const stat = readFileSync(`/proc/${id}/stat`, 'latin1');
    // The name, in brackets, can hold anything.
    const [, parent, , session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return [{ id: Number(id), parent: Number(parent), leader: Number(session) }];
  } catch {
    return [];
  }
}

function everyProcess(): Process[] {
  if (process.platform === 'linux')
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .flatMap(linuxProcess);
  const { stdout } = spawnSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' });
  return [...stdout.matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, id, parent, leader]) => ({
    id: Number(id),
    parent: Number(parent),
    leader: Number(leader),
  }));
}

function send(id: number, signal: NodeJS.Signals): void {
  try {
    process.kill(id, signal);
  } catch {
    // It has ended already, or belongs to another user.
  }
}

/**
 * Kills a command that was started as a session's leader, with everything in its session and their descendants.
 * A process group is not enough: `timeout` and job control make groups of their own.
 */
export function killTree(root: number, hasRootExited: boolean): void {
  if (process.platform === 'win32') {
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    if (!hasRootExited) spawnSync(taskkill, ['/T', '/F', '/PID', String(root)], { windowsHide: true });
    return;
  }
  const frozen = new Set<number>();
  for (let pass = 0, before = -1; pass < MAX_PASSES && frozen.size > before; pass++) {
    before = frozen.size;
    const processes = everyProcess();
    // The number has been given to a stranger, which happens only once the whole session is gone.
    if (hasRootExited && processes.some(({ id }) => id === root)) break;
    for (const { id, parent, leader } of processes) {
      if (frozen.has(id) || !(leader === root || frozen.has(parent))) continue;
      send(id, 'SIGSTOP');
      frozen.add(id);
    }
  }
  for (const id of frozen) send(id, 'SIGKILL');
}
