import { SaysoError } from '@sayso/protocol/errors';
import { leftToRight } from './direction.ts';
import type { en } from './en.ts';
import { spoken } from './spoken.svelte.ts';
import { isHosted } from '../host/kind.ts';

export type Catalogue = typeof en;

/** Always in the language of the moment. */
export const t = new Proxy({} as Catalogue, { get: (_target, name: keyof Catalogue) => spoken.words[name] });

/** A failure that is already in the person's words. */
export class Explained extends Error {}

/** What happened, whether anything was lost, and what to do. */
export function explain(error: unknown): string {
  if (error instanceof Explained) return error.message;
  if (!(error instanceof SaysoError)) return t.unexpected;
  // These name a line, a host or a limit, which only the host's own words can.
  const lead = t.detailedErrors[error.code];
  if (lead) return `${lead} ${leftToRight(error.message)}`.trim();
  if (error.code === 'slow_down') return t.slowDown(error.retryAfterSeconds ?? 1);
  return (isHosted ? undefined : t.errorsWithNoHost[error.code]) ?? t.errors[error.code] ?? t.unexpected;
}
