import type { MessagePort } from 'node:worker_threads';
import type { HostCall } from '@sayso/connectors/sandbox/contract';
import type { GuestTask } from '@sayso/connectors/sandbox/guest';
import type { ErrorCode } from '@sayso/protocol/errors';

export const WAITING = 0;
export const ANSWERED = 1;

/** A blocked worker has no event loop, so it sleeps on `bell` and then takes its answer from `answers`. */
export interface WorkerSetup {
  readonly answers: MessagePort;
  readonly bell: Int32Array;
}

/** Without a task, the module is only inspected. */
export interface Job {
  readonly sha256: string;
  readonly task?: GuestTask;
}

export type Question =
  { readonly kind: 'module' } | { readonly kind: 'call'; readonly name: HostCall; readonly request: string };

export type Outcome =
  | { readonly kind: 'done'; readonly result: string | readonly string[] }
  | { readonly kind: 'failed'; readonly code: ErrorCode; readonly message: string };
