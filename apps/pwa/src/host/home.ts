import type { HomeWorker } from '../workers/home-worker.ts';
import workerUrl from '../workers/home-worker.ts?worker&url';
import { Helper } from '../workers/start.ts';

let helper: Helper<HomeWorker> | undefined;

/** What stands in this tab where a host would. */
export function homeWorker(): Helper<HomeWorker> {
  if (!helper || helper.hasEnded) helper = new Helper(workerUrl);
  return helper;
}
