import { SaysoError } from '@sayso/protocol/errors';
import { FUEL, MAX_MESSAGE_BYTES, MAX_WASM_BYTES, MEMORY_PAGES, RUN_SECONDS } from './contract.ts';
import { MAX_GUEST_ERROR_CHARACTERS } from './limits.ts';

const MB = 1024 * 1024;

/** `reason` continues the sentence "This module cannot be run: it…". */
export function badModule(reason: string): SaysoError {
  return new SaysoError('bad_module', `This module cannot be run: it ${reason}.`);
}

export function checkModuleSize(wasm: Uint8Array): void {
  if (wasm.length > MAX_WASM_BYTES) throw badModule(`is larger than ${MAX_WASM_BYTES / MB} MB`);
}

export function overFuel(): SaysoError {
  return new SaysoError(
    'over_fuel',
    `The connector ran out of fuel: the limit is ${FUEL.toLocaleString('en')} instructions.`,
  );
}

export function overMemory(limit = `${MEMORY_PAGES / 16} MB`): SaysoError {
  return new SaysoError('over_memory', `The connector ran out of memory: the limit is ${limit}.`);
}

export function overTime(limit = `${RUN_SECONDS} seconds`): SaysoError {
  return new SaysoError('over_time', `The connector ran out of time: the limit is ${limit}.`);
}

export function checkMessageSize(what: string, bytes: number): void {
  if (bytes > MAX_MESSAGE_BYTES)
    throw new SaysoError('over_output', `The ${what} is over the limit of ${MAX_MESSAGE_BYTES / MB} MB.`);
}

export function guestFailed(reason: string): SaysoError {
  return new SaysoError('guest_failed', reason);
}

/** Makes a guest's text fit to show: short, and unable to move a terminal's cursor or reorder a line. */
export function presentable(text: string, characters = MAX_GUEST_ERROR_CHARACTERS): string {
  return text.slice(0, characters).replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, ' ');
}
