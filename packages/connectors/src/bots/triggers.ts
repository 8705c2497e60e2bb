import type { JsonObject, Trigger } from '@sayso/protocol';
import type { World } from '../world.ts';
import { nextTime } from './definition.ts';

const MINUTE = 60_000;
const SETTLE_MS = 1000;
/** More than can wait to run, so that what is skipped is reported. */
const MAX_SETTLING = 220;

/** Timers stand still during sleep, and the clock can be set, so a long wait is made of short ones. */
function onSchedule(
  { schedule, jitter_minutes = 0 }: Extract<Trigger, { type: 'cron' }>,
  { clock }: World,
  armed: Armed,
): void {
  const plan = (): void => {
    const at = nextTime(schedule, clock.now());
    armed.nextAt = at && at + Math.floor(Math.random() * jitter_minutes * MINUTE);
  };
  let cancel = (): void => undefined;
  const tick = (): void => {
    if (armed.nextAt !== undefined && clock.now() >= armed.nextAt) {
      plan();
      armed.fire({ time: new Date(clock.now()).toISOString() });
    }
    if (armed.nextAt !== undefined)
      cancel = clock.after(Math.min(MINUTE / 2, armed.nextAt - clock.now()), tick);
  };
  plan();
  tick();
  armed.signal.addEventListener('abort', () => cancel());
}

/** Saving a file makes a burst of changes, which count as one. */
function onFileChange(path: string, { clock, files }: World, armed: Armed): Promise<void> {
  const settling = new Map<string, () => void>();
  armed.signal.addEventListener('abort', () => settling.forEach((cancel) => cancel()));
  const onChange = (changed: string): void => {
    settling.get(changed)?.();
    if (settling.size < MAX_SETTLING)
      settling.set(
        changed,
        clock.after(SETTLE_MS, () => settling.delete(changed) && armed.fire({ path: changed })),
      );
  };
  return files.watch(path, onChange, armed.signal);
}

export interface Armed {
  readonly signal: AbortSignal;
  nextAt?: number;
  fire(values: JsonObject): void;
}

/** Until `armed.signal` aborts. A note's trigger is fired by whoever saves it. */
export async function arm(trigger: Trigger, world: World, armed: Armed): Promise<void> {
  if (trigger.type === 'cron') onSchedule(trigger, world, armed);
  if (trigger.type === 'file') await onFileChange(trigger.path, world, armed);
}
