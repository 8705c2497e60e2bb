import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

/** Enough for a tree that keeps forking while it is being frozen. */
const MAX_PASSES = 20;
/** Time for a program such as git to remove its lock files. */
const GRACE_MS = 300;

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

/** Stops everything in the root's session, everything in `known`, and their descendants, so that none can fork. */
function freeze(root: number, hasRootExited: boolean, known: ReadonlySet<number>): Set<number> {
  const frozen = new Set<number>();
  for (let pass = 0, before = -1; pass < MAX_PASSES && frozen.size > before; pass++) {
    before = frozen.size;
    const processes = everyProcess();
    // The number has been given to a stranger, which happens only once the whole session is gone.
    const isReused = hasRootExited && processes.some(({ id }) => id === root);
    for (const { id, parent, leader } of processes) {
      if (frozen.has(id) || !((leader === root && !isReused) || known.has(id) || frozen.has(parent)))
        continue;
      send(id, 'SIGSTOP');
      frozen.add(id);
    }
  }
  return frozen;
}

/**
 * Ends a command that was started as a session's leader, with all that it started. A process group is not
 * enough: `timeout` and job control make groups of their own.
 */
export async function killTree(root: number, hasRootExited: () => boolean): Promise<void> {
  if (process.platform === 'win32') {
    const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    if (!hasRootExited()) spawnSync(taskkill, ['/T', '/F', '/PID', String(root)], { windowsHide: true });
    return;
  }
  const tree = freeze(root, hasRootExited(), new Set());
  if (tree.size === 0) return;
  for (const signal of ['SIGTERM', 'SIGCONT'] as const) for (const id of tree) send(id, signal);
  await pause(GRACE_MS);
  for (const id of freeze(root, hasRootExited(), tree)) send(id, 'SIGKILL');
}
