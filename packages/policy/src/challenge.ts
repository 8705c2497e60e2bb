import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { PendingApproval, Statement } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import canonicalize from 'canonicalize';

/** RFC 8785, which has no form for half a surrogate pair or an infinite number. `JSON.parse` can give both. */
export function canonicalJson(value: object): string {
  let json;
  try {
    json = canonicalize(value);
  } catch {
    throw new SaysoError('bad_request', 'This holds a broken character or number, so it cannot be signed.');
  }
  if (json === undefined) throw new TypeError('That has no JSON form.');
  return json;
}

export function hashOf(value: object): Uint8Array<ArrayBuffer> {
  return sha256(utf8ToBytes(canonicalJson(value)));
}

export function hexHashOf(value: object): string {
  return bytesToHex(hashOf(value));
}

/** The page hashes this from what it shows, and the host from what it stored. No challenge travels between them. */
export function statementOf({ nonce, action, expiresAt }: PendingApproval, session: string): Statement {
  return { domain: 'sayso approval 1', nonce, action, session, expiresAt };
}
