import * as z from 'zod';
import type { ErrorCode } from './errors.ts';
import { MAX_PASSPHRASE_CHARACTERS } from './limits.ts';

export const passphrase = z.string().min(1).max(MAX_PASSPHRASE_CHARACTERS);
export const token = z.string().regex(/^[0-9a-f]{64}$/);

export const routes = {
  '/vault/status': z.strictObject({ link: token.optional() }),
  '/vault/create': z.strictObject({ passphrase, link: token }),
  '/vault/unlock': z.strictObject({ passphrase }),
  '/vault/lock': z.strictObject({}),
};

export interface VaultSettings {
  /** Hex. The first is the one to seal to. */
  readonly inboxKeys: readonly string[];
  readonly idleMinutes: number;
}

export interface Unlocked extends VaultSettings {
  /** Opens one socket, once. The session lasts as long as that socket. */
  readonly token: string;
  /** Which of the browser's two slots is this vault's. */
  readonly slot: 0 | 1;
}

export interface RouteResults {
  '/vault/status': { readonly state: 'ready' | 'new' | 'needs_link' };
  '/vault/create': Unlocked;
  '/vault/unlock': Unlocked;
  '/vault/lock': Record<string, never>;
}

export type Route = keyof typeof routes;
export type RouteBody<R extends Route> = z.infer<(typeof routes)[R]>;

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  readonly retryAfterSeconds?: number;
}
