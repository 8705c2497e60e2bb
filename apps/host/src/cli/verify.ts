import { createReadStream, openAsBlob, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { verifyReceipt } from '@sayso/policy';
import { canonicalJson } from '@sayso/policy/challenge';
import { revealAsText } from '@sayso/policy/visible';
import { receipt as receiptSchema, SaysoError, type Receipt } from '@sayso/protocol';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { kindOfFile } from '@sayso/notebook/export/signs';

/** Several times the largest real receipt. What lies beyond is not read, so a larger file fails to parse. */
const MAX_RECEIPT_BYTES = 1024 * 1024;

async function readReceipt(path: string): Promise<Receipt> {
  const json = await text(createReadStream(path, { end: MAX_RECEIPT_BYTES })).catch((error: unknown) => {
    throw new SaysoError('not_found', `${path} cannot be read (${systemCodeOf(error) ?? 'unknown'}).`);
  });
  try {
    return receiptSchema.parse(JSON.parse(json));
  } catch {
    throw new SaysoError(
      'bad_request',
      `${path} is not a receipt or a bundle. A receipt is JSON in UTF-8, as Activity saves it.`,
    );
  }
}

function refuseOtherKey(expected: string | undefined, key: string): void {
  if (expected !== undefined && expected.replace(/[\s:]/g, '').toLowerCase() !== key)
    throw new SaysoError('bad_assertion', `Not valid for that key: it was signed by ${key}.`);
}

/** A bundle or a receipt, told apart by what it holds. */
export async function verify(path: string, expected: { key?: string; origin?: string }): Promise<void> {
  const file = statSync(path, { throwIfNoEntry: false })?.isFile() ? await openAsBlob(path) : new Blob([]);
  const kind = await kindOfFile(file).catch(() => 'other');
  if (kind === 'other') return checkReceipt(path, expected);
  const { key, report } = await (await import('./verify-bundle.ts')).checkBundle(file, kind === 'sealed');
  refuseOtherKey(expected.key, key);
  console.log(report);
  if (expected.key === undefined)
    console.log('Anyone can make a key. Ask the sender for theirs by another route, and pass it as --key.');
}

async function checkReceipt(
  path: string,
  { key: expectedKey, origin }: { key?: string; origin?: string },
): Promise<void> {
  const receipt = await readReceipt(path);
  const fingerprint = await verifyReceipt(receipt).catch(() => {
    throw new SaysoError(
      'bad_assertion',
      'Not valid: this is not what the key signed, or the person was not verified.',
    );
  });
  refuseOtherKey(expectedKey, fingerprint);
  const signedAt = revealAsText(receipt.origin);
  if (origin !== undefined && URL.parse(origin)?.origin !== receipt.origin) {
    throw new SaysoError('bad_assertion', `Not valid for that origin: it was signed at ${signedAt}.`);
  }
  const { action, expiresAt } = receipt.statement;
  console.log(`Valid. Signed by the key ${fingerprint}, at ${signedAt},`);
  console.log(`for a request that expired at ${new Date(expiresAt).toISOString()} by its host's clock:`);
  for (const line of JSON.stringify(JSON.parse(canonicalJson(action ?? {})), undefined, 2).split('\n')) {
    console.log(line.replace(/\S.*/s, revealAsText));
  }
  if (expectedKey === undefined)
    console.log('Anyone can make a key. Compare it with the one in Settings, or pass that as --key.');
}
