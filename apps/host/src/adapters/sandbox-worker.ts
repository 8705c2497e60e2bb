import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { compileGuest, runGuest, type CompiledGuest } from '@sayso/connectors/sandbox/guest';
import { SaysoError } from '@sayso/protocol/errors';
import { WAITING, type Job, type Outcome, type Question, type WorkerSetup } from './sandbox-messages.ts';

const CACHED_MODULES = 8;

const { answers, bell } = workerData as WorkerSetup;
/** Least recently used first. */
const cache = new Map<string, CompiledGuest>();

function ask(question: Question): unknown {
  Atomics.store(bell, 0, WAITING);
  parentPort?.postMessage(question);
  // The notification for an earlier answer can arrive late.
  while (Atomics.load(bell, 0) === WAITING) Atomics.wait(bell, 0, WAITING);
  return receiveMessageOnPort(answers)?.message;
}

function load(sha256: string): CompiledGuest {
  const guest = cache.get(sha256) ?? compileGuest(ask({ kind: 'module' }) as Uint8Array);
  cache.delete(sha256);
  cache.set(sha256, guest);
  for (const stale of [...cache.keys()].slice(0, -CACHED_MODULES)) cache.delete(stale);
  return guest;
}

function perform({ sha256, task }: Job): Outcome {
  try {
    const guest = load(sha256);
    if (!task) return { kind: 'done', result: guest.actions };
    const output = runGuest(guest, task, (name, request) => ask({ kind: 'call', name, request }) as string);
    return { kind: 'done', result: output };
  } catch (error) {
    if (!(error instanceof SaysoError)) throw error;
    return { kind: 'failed', code: error.code, message: error.message };
  }
}

parentPort?.on('message', (job: Job) => parentPort?.postMessage(perform(job)));
