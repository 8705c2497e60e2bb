// Loaded into the built host by the gate's benchmark. It watches Node's own calls, so the product needs no hooks.
import { subscribe } from 'node:diagnostics_channel';
import fs, { readdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { setTimeout as pause } from 'node:timers/promises';

/** @type {{ received: number, firstWrite?: number, lastFlush?: number } | undefined} */
let marks;

const file = await open(import.meta.filename);
/** @type {import('node:fs/promises').FileHandle} */
const prototype = Object.getPrototypeOf(file);
await file.close();
const { datasync } = prototype;
const { writeSync } = fs;

Object.assign(fs, {
  /** @param {unknown[]} args */
  writeSync(...args) {
    if (marks) marks.firstWrite ??= performance.now();
    return Reflect.apply(writeSync, this, args);
  },
});
syncBuiltinESMExports();
Object.assign(prototype, {
  async datasync() {
    await datasync.call(this);
    if (marks) marks.lastFlush = performance.now();
  },
});

subscribe('http.server.request.start', (message) => {
  const { request } = /** @type {{ request: import('node:http').IncomingMessage }} */ (message);
  if (request.url?.startsWith('/approvals/')) marks = { received: performance.now() };
});

subscribe('child_process', (message) => {
  const { process: child } = /** @type {{ process: import('node:child_process').ChildProcess }} */ (message);
  const { received = NaN, firstWrite = NaN, lastFlush = NaN } = marks ?? {};
  const spawning = performance.now();
  marks = undefined;
  child.once('spawn', () => {
    const [verify, start] = [firstWrite - received, performance.now() - spawning];
    console.error(
      `probe ${JSON.stringify({ verify, flush: lastFlush - firstWrite, rehash: spawning - lastFlush, start })}`,
    );
  });
});

// With --expose-gc. Resident size alone also counts garbage that the engine has not yet collected.
process.on('SIGUSR2', async () => {
  // Buffers and native objects are freed a little after the collection that finds them dead.
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc?.();
    await pause(100);
  }
  const { heapUsed, external, rss } = process.memoryUsage();
  console.error(
    `memory ${JSON.stringify({ live: heapUsed + external, resident: rss, handles: process.getActiveResourcesInfo().length, files: readdirSync('/dev/fd').length })}`,
  );
});
