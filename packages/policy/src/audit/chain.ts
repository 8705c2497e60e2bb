import { readJson, decodeJson, listJson, type Store } from '@sayso/crypto';
import type { AuditDetails, AuditEvent, Deed, ErrorCode, Outcome, Receipt } from '@sayso/protocol';
import { hexHashOf } from '../challenge.ts';

export const ENDS_KEY = 'audit/ends';
const ENTRY_PREFIX = 'audit/entry/';
const PAYLOAD_PREFIX = 'audit/payload/';

/** Says what kind of thing happened and how it ended, and nothing of what it was about. */
export interface Entry {
  readonly sequence: number;
  readonly at: number;
  readonly request: string;
  readonly event: AuditEvent;
  readonly kind?: Deed['kind'];
  readonly reason?: ErrorCode;
  readonly outcome?: Outcome;
  readonly payloadHash?: string;
  /** The hash of the entry before. */
  readonly previous: string;
}

export interface Payload extends AuditDetails {
  readonly receipt?: Receipt;
}

/** Salted, so that once it is erased its hash cannot confirm a guess. */
export interface StoredPayload extends Payload {
  readonly salt: string;
  readonly noteIds?: readonly string[];
}

/** Pins both ends of the chain, so that cutting either one shows. */
export interface Ends {
  /** What the oldest entry's `previous` must be. */
  readonly start: string;
  /** The hash of the newest entry. */
  readonly head: string;
  readonly nextSequence: number;
}

/** An entry, and what is remembered of its payload while that exists. */
export interface Link {
  readonly entry: Entry;
  readonly payload?: { readonly bytes: number; readonly noteIds: readonly string[] };
}

export interface Chain {
  readonly links: readonly Link[];
  readonly ends: Ends;
  readonly isIntact: boolean;
}

const suffix = (sequence: number): string => sequence.toString(16).padStart(12, '0');
export const entryKey = (sequence: number): string => ENTRY_PREFIX + suffix(sequence);
export const payloadKey = (sequence: number): string => PAYLOAD_PREFIX + suffix(sequence);

/** Reads the whole trail, and checks every link and every payload that has not been erased. */
export async function readChain(store: Store): Promise<Chain> {
  await store.health();
  const ends = (await readJson<Ends>(store, ENDS_KEY)) ?? {
    start: '',
    head: '',
    nextSequence: 0,
  };
  const entries = await listJson<Entry>(store, { prefix: ENTRY_PREFIX });
  const payloads = new Map(
    (await store.list({ prefix: PAYLOAD_PREFIX })).map(({ key, value }) => [key, value]),
  );

  let isIntact = true;
  let previous = ends.start;
  const links: Link[] = [];
  for (const entry of entries) {
    const value = payloads.get(payloadKey(entry.sequence));
    const payload = decodeJson(value) as StoredPayload | undefined;
    if (entry.previous !== previous || (payload && hexHashOf(payload) !== entry.payloadHash))
      isIntact = false;
    previous = hexHashOf(entry);
    links.push({ entry, payload: value && { bytes: value.length, noteIds: payload?.noteIds ?? [] } });
  }
  // Even a broken trail is added to, never written over.
  const nextSequence = Math.max(ends.nextSequence, (entries.at(-1)?.sequence ?? -1) + 1);
  return { links, ends: { ...ends, nextSequence }, isIntact: isIntact && previous === ends.head };
}
