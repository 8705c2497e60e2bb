import { spawnSync } from 'node:child_process';
import { MAX_MESSAGE_BYTES } from '@sayso/connectors/sandbox/contract';
import { MAX_CLOCK_STOPS } from '@sayso/connectors/sandbox/limits';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  IDLE_SECONDS,
  MAX_PARKED,
  MAX_QUEUED,
  MAX_RUNNING,
  WorkerSandbox,
} from '../../apps/host/src/adapters/sandbox-pool.ts';
import { action, repeat, sha256, wat } from './guests.ts';

const WORKER = new URL('../../apps/host/dist/sandbox-worker.js', import.meta.url);
const ECHO = action('(call $give (call $input_offset))');
const ASK = action('(call $give (call $user_http (call $input_offset)))');

let sandbox;
let threads;
const noteThread = (worker) => threads.push(worker);

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  sandbox = new WorkerSandbox(WORKER);
  threads = [];
  process.on('worker', noteThread);
});

afterEach(async () => {
  await sandbox.close();
  process.off('worker', noteThread);
  vi.useRealTimers();
});

function run(wasm, options = {}) {
  return sandbox.run({
    wasm,
    sha256: sha256(wasm),
    action: 'run',
    input: 'hello',
    wired: new Set(['http']),
    onHostCall: async () => '{}',
    signal: new AbortController().signal,
    ...options,
  });
}

/** Resolves once a guest is waiting in a host call. `outcome` is its output or its error. */
function waiting(options = {}) {
  return new Promise((reached) => {
    const onHostCall = (_name, _request, context) =>
      new Promise((answer) => reached({ ...context, answer, outcome }));
    const outcome = run(ASK, { onHostCall, ...options }).catch((error) => error);
  });
}

const several = (count, start) => Promise.all(Array.from({ length: count }, start));

test('starts one thread on first use, and gives each call a fresh instance in it', async () => {
  await new Promise(setImmediate);
  expect(threads).toHaveLength(0);
  const once = action(
    `(if (i32.or (global.get $used) (i32.load (i32.const 0))) (then unreachable))
     (global.set $used (i32.const 1)) (i32.store (i32.const 0) (i32.const 1))`,
    '(memory 1) (global $used (mut i32) (i32.const 0))',
  );
  expect([await run(once), await run(once), await run(ECHO)]).toEqual(['', '', 'hello']);
  expect(threads).toHaveLength(1);
});

test('inspects a module without running it', async () => {
  const wasm = action('', '(func $trap unreachable) (start $trap) (func (export "helper"))');
  expect(await sandbox.inspect(wasm, sha256(wasm))).toEqual(['run']);
  await expect(sandbox.inspect(wat('(memory 2000)'), 'large')).rejects.toMatchObject({ code: 'bad_module' });
});

test('runs a module again after it has left the cache', async () => {
  for (let nops = 0; nops < 12; nops++) {
    const returning = action(`${'nop '.repeat(nops % 10)} (return (i32.const ${1 + (nops % 10)}))`);
    await expect(run(returning)).rejects.toThrow(`status ${1 + (nops % 10)}.`);
  }
});

test('keeps the answers of concurrent guests apart', async () => {
  const onHostCall = async (name, request) => `${name} ${request}`;
  const outputs = await several(40, (_, at) => run(ASK, { input: `${at}`, onHostCall }));
  expect(outputs).toEqual(outputs.map((_, at) => `http ${at}`));
  expect(threads).toHaveLength(MAX_RUNNING);
});

test('carries on after guests that hit limits, but never in a thread whose stack overflowed', async () => {
  await expect(run(action('(loop (br 0))'))).rejects.toMatchObject({ code: 'over_fuel' });
  await expect(run(action('(call $f)', '(func $f (call $f))'))).rejects.toMatchObject({
    code: 'over_memory',
  });
  expect(await run(ECHO)).toBe('hello');
  expect(threads).toHaveLength(2);
});

test("a host call's rejection kills the guest and becomes its own", async () => {
  const refusal = new Error('refused');
  const onHostCall = vi.fn(() => Promise.reject(refusal));
  const wasm = action(repeat(2, '(drop (call $user_http (call $input_offset)))'));
  await expect(run(wasm, { onHostCall })).rejects.toBe(refusal);
  expect(onHostCall).toHaveBeenCalledOnce();
  expect(onHostCall.mock.calls[0][2].ended.aborted).toBe(true);
});

test('refuses an oversized input or answer', async () => {
  const text = 'é'.repeat(MAX_MESSAGE_BYTES / 2 + 1);
  await expect(run(ECHO, { input: text })).rejects.toMatchObject({ code: 'over_output' });
  await expect(run(ASK, { onHostCall: async () => text })).rejects.toMatchObject({ code: 'over_output' });
});

test('kills at 30 seconds, not counting the time that a person takes', async () => {
  const guest = await waiting();
  vi.advanceTimersByTime(20_000);
  const [first, second] = [guest.stopClock(), guest.stopClock()];
  first();
  first();
  vi.advanceTimersByTime(600_000);
  second();
  vi.advanceTimersByTime(9_999);
  expect(guest.ended.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(guest.ended.aborted).toBe(true);
  expect(await guest.outcome).toMatchObject({ code: 'over_time', message: expect.stringContaining('time') });
});

test('caps how often the clock stops', async () => {
  const guest = await waiting();
  for (let stop = 0; stop < MAX_CLOCK_STOPS; stop++) guest.stopClock()();
  expect(guest.stopClock).toThrow('approval');
  expect(await guest.outcome).toMatchObject({ code: 'over_time' });
});

test('aborting kills a guest, and a late answer reaches nobody', async () => {
  const controller = new AbortController();
  const guest = await waiting({ signal: controller.signal });
  const exited = new Promise((resolve) => threads[0].once('exit', resolve));
  controller.abort('revoked');
  guest.answer('late');
  expect(await guest.outcome).toBe('revoked');
  await exited;
  expect(await run(ASK)).toBe('{}');
  await expect(run(ECHO, { signal: controller.signal })).rejects.toBe('revoked');
});

test('guests that wait for a person leave room for others', async () => {
  const parked = await several(MAX_PARKED, () => waiting());
  const resumes = parked.map((guest) => guest.stopClock());
  expect(await run(ECHO)).toBe('hello');

  const extra = await waiting();
  expect(extra.stopClock).toThrow('waiting for approval');
  expect(await extra.outcome).toMatchObject({ code: 'busy' });

  resumes[0]();
  parked[0].answer('approved');
  expect(await parked[0].outcome).toBe('approved');
});

test('the queue is bounded, can be left, and is emptied by closing', async () => {
  const running = await several(MAX_RUNNING, () => waiting());
  const controller = new AbortController();
  const leaver = run(ECHO, { signal: controller.signal });
  const queued = several(MAX_QUEUED - 1, () => run(ECHO).catch((error) => error.code));
  await expect(run(ECHO)).rejects.toMatchObject({ code: 'busy' });
  controller.abort('left');
  await expect(leaver).rejects.toBe('left');
  const last = run(ECHO).catch((error) => error.code);

  await sandbox.close();
  expect(new Set([...(await queued), await last])).toEqual(new Set(['cancelled']));
  expect(await running[0].outcome).toMatchObject({ code: 'cancelled' });
  expect(threads.map(({ threadId }) => threadId)).toEqual(running.map(() => -1));
  await expect(run(ECHO)).rejects.toMatchObject({ code: 'cancelled' });
});

test('a thread has a heap limit, and is retired when idle', async () => {
  await run(ECHO);
  expect(threads[0].resourceLimits.maxOldGenerationSizeMb).toBe(256);
  const exited = new Promise((resolve) => threads[0].once('exit', resolve));
  vi.advanceTimersByTime(IDLE_SECONDS * 1000);
  await exited;
  expect(await run(ECHO)).toBe('hello');
});

test('a thread that dies fails only its own call', async () => {
  const guest = await waiting();
  await threads[0].terminate();
  expect(await guest.outcome).toMatchObject({ code: 'internal' });
  expect(await run(ECHO)).toBe('hello');
});

test('an idle thread does not keep the process alive', () => {
  const pool = new URL('../../apps/host/src/adapters/sandbox-pool.ts', import.meta.url);
  const script = `import { WorkerSandbox } from '${pool}';
    console.log(await new WorkerSandbox(new URL('${WORKER}')).inspect(Uint8Array.of(${wat('')}), 'empty'));`;
  const child = spawnSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], {
    encoding: 'utf8',
    timeout: 15_000,
  });
  expect(child).toMatchObject({ status: 0, stdout: '[]\n' });
});
