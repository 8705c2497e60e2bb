import * as z from 'zod';
import type { ErrorCode } from './errors.ts';
import { passphrase, token } from './credentials.ts';
import type { Outward } from './outward.ts';
import { safetyRoutes } from './safety.ts';

export const routes = {
  '/vault/status': z.strictObject({ link: token.optional() }),
  '/vault/create': z.strictObject({ passphrase, link: token }),
  '/vault/unlock': z.strictObject({ passphrase }),
  /** `keepsGate` leaves a gate that a passkey has kept open. */
  '/vault/lock': z.strictObject({ keepsGate: z.boolean().optional() }),
  ...safetyRoutes,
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

export interface Status {
  readonly state: 'ready' | 'new' | 'needs_link' | 'confirm_ephemeral' | 'failed';
  readonly problem?: Failure;
  readonly outward: Outward;
  readonly isEphemeral: boolean;
  /** Marks of the data folder and of the vault in it, so that a browser can tell when that vault has gone. */
  readonly folder: string;
  readonly vault?: string;
}

/** What `sayso hide` and `sayso panic` answer in place of a status, for a moment, when there is no host. */
export interface Cry {
  readonly cry: 'hide' | 'wiped';
  readonly folder: string;
}

/** Sent to every window, locked or not, on `GET /watch`. */
export type WatchEvent = 'hide' | 'changed';

interface Results {
  '/vault/status': Status | Cry;
  '/vault/create': Unlocked;
  '/vault/unlock': Unlocked;
  '/safety/shortcut': {
    /** On a desktop where Sayso cannot bind it, the command that the person can bind. */
    readonly command?: string;
  };
}

export type RouteResults = Results & Record<Exclude<Route, keyof Results>, Record<string, never>>;

export type Route = keyof typeof routes;
export type RouteBody<R extends Route> = z.infer<(typeof routes)[R]>;

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
  readonly retryAfterSeconds?: number;
}

export type RouteHandlers = {
  readonly [R in Route]: (body: RouteBody<R>, token: string) => Promise<RouteResults[R]>;
};
