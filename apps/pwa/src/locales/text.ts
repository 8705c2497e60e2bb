import { SaysoError } from '@sayso/protocol/errors';
import { en } from './en.ts';

export type Catalogue = typeof en;

export const t: Catalogue = en;

/** A failure that is already in the person's words. */
export class Explained extends Error {}

/** What happened, whether anything was lost, and what to do. */
export function explain(error: unknown): string {
  if (error instanceof Explained) return error.message;
  if (!(error instanceof SaysoError)) return t.unexpected;
  if (error.code === 'slow_down') return t.slowDown(error.retryAfterSeconds ?? 1);
  return t.errors[error.code] ?? t.unexpected;
}
