import { bytesToHex, hexToBytes } from '@noble/ciphers/utils.js';
import { isAddressedTo } from '@sayso/crypto/envelope';
import type { Draft, Unlocked } from '@sayso/protocol';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import type { Connection } from '../host/connection.ts';
import { Lane } from './slots.ts';

export interface Recovery {
  /** This window's lane. Undefined when the browser's storage cannot be used. */
  readonly lane: Lane | undefined;
  /** Text in that lane that the vault could not take, as when the disk is full. */
  readonly stuck?: Draft;
}

/** Returns the draft if the vault could not take it. */
async function deliver(connection: Connection, lane: Lane, envelope: Uint8Array): Promise<Draft | undefined> {
  const draft = await connection
    .call('drafts.open', { envelope: bytesToHex(envelope) })
    .catch((error: unknown) => {
      if (!hasCode(error, 'damaged')) throw error;
    });
  // Nobody can open it, so it is left as it is until the lane is needed.
  if (!draft) return undefined;
  try {
    await connection.call('drafts.keep', draft);
  } catch (error) {
    // A conflict means that the vault already has something newer.
    if (!hasCode(error, 'conflict')) return draft;
  }
  await lane.clear().catch(() => undefined);
  return undefined;
}

/** Hands the vault whatever waits in this browser, and takes a lane for this window. */
export async function recoverWaitingText(
  connection: Connection,
  { slot, inboxKeys }: Unlocked,
): Promise<Recovery> {
  const lanes = await Lane.claimFree(slot).catch(() => undefined);
  let recovery: Recovery = { lane: undefined };
  if (!lanes) return recovery;
  try {
    const slotBytes = await Lane.readSlot(slot).catch(() => undefined);
    // What could not be read must not be written over.
    if (!slotBytes) return recovery;
    for (const lane of lanes) {
      const envelope = lane.within(slotBytes);
      const isOurs = inboxKeys.some((key) => isAddressedTo(hexToBytes(key), envelope));
      const stuck = isOurs ? await deliver(connection, lane, envelope) : undefined;
      if (!recovery.lane || (stuck && !recovery.stuck)) recovery = { lane, stuck };
    }
    if (!recovery.lane) throw new SaysoError('busy');
    return recovery;
  } catch (error) {
    recovery = { lane: undefined };
    throw error;
  } finally {
    for (const lane of lanes) if (lane !== recovery.lane) lane.release();
  }
}
