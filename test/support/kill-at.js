// Loaded with --import. Kills the process just before its Nth step on the disk. A run of like writes is one step.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { isMainThread } from 'node:worker_threads';

let left = Number(process.env.KILL_AT);
let lastKind = '';
let run = 0;

/** @param {object} owner @param {string[]} names */
function count(owner, names) {
  for (const name of names) {
    /** @type {(...args: unknown[]) => unknown} */
    const original = Reflect.get(owner, name);
    /** @this {unknown} @param {unknown[]} args */
    function counted(...args) {
      run = name === lastKind && name.startsWith('write') ? run + 1 : 0;
      lastKind = name;
      if (run < 2 && --left === 0) process.kill(process.pid, 'SIGKILL');
      return original.apply(this, args);
    }
    Reflect.set(owner, name, counted);
  }
}

if (isMainThread) {
  const handle = await fs.promises.open(process.execPath);
  count(Object.getPrototypeOf(handle), ['write', 'datasync', 'sync', 'truncate']);
  await handle.close();
  count(fs.promises, ['rename', 'rm']);
  count(fs, ['writeSync', 'fdatasyncSync', 'fsyncSync', 'unlinkSync']);
  syncBuiltinESMExports();
}
