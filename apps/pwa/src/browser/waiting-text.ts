import { hexToBytes } from '@noble/ciphers/utils.js';
import { isAddressedTo } from '@sayso/crypto/envelope';
import type { Draft, Unlocked } from '@sayso/protocol';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import type { Connection } from '../host/connection.ts';
import { Lane } from './slots.ts';
import { isErased } from './keeping.ts';

/** The last resort, by draft id: envelopes that the browser would not store. They outlast a lock, but not the page. */
const held = new Map<string, Uint8Array>();

addEventListener('beforeunload', (event) => {
  if (held.size > 0 && !isErased()) event.preventDefault();
});

/** Sends a draft to the vault. A conflict means that the vault already has something newer, which is as good. */
export async function keepInVault(connection: Connection, draft: Draft): Promise<void> {
  await connection.call('drafts.keep', draft).catch((error: unknown) => {
    if (!hasCode(error, 'conflict')) throw error;
  });
  held.delete(draft.id);
}

/** Where this window keeps sealed text that the host has not taken. */
export class WaitingText {
  private constructor(
    /** Undefined when the browser's storage cannot be used. */
    private readonly lane: Lane | undefined,
    /** Text from before that the vault still could not take, as when the disk is full. */
    readonly stuck: Draft | undefined,
  ) {}

  /** Hands the vault whatever waits in this browser, and takes a lane for this window. */
  static async recover(connection: Connection, { slot, inboxKeys }: Unlocked): Promise<WaitingText> {
    const deliver = async (
      envelope: Uint8Array,
      onDelivered?: () => Promise<void>,
    ): Promise<Draft | undefined> => {
      if (!inboxKeys.some((key) => isAddressedTo(hexToBytes(key), envelope))) return undefined;
      const draft = await connection.call('drafts.open', { bytes: envelope }).catch((error: unknown) => {
        // Nobody can open it, so it is left as it is until its lane is needed.
        if (!hasCode(error, 'damaged')) throw error;
      });
      if (!draft) return undefined;
      return keepInVault(connection, draft).then(
        () =>
          onDelivered?.().then(
            () => undefined,
            () => undefined,
          ),
        () => draft,
      );
    };

    let fromMemory: Draft | undefined;
    for (const envelope of [...held.values()]) fromMemory = (await deliver(envelope)) ?? fromMemory;
    const claimed = await Lane.claimFree(slot).catch(() => undefined);
    let chosen: { lane: Lane; draft: Draft | undefined } | undefined;
    try {
      if (claimed?.length === 0) throw new SaysoError('busy');
      // What could not be read must not be written over.
      const slotBytes = await Lane.readSlot(slot).catch(() => undefined);
      const lanes = [];
      for (const lane of claimed ?? []) {
        if (slotBytes) lanes.push({ lane, draft: await deliver(lane.within(slotBytes), () => lane.clear()) });
      }
      // A lane holds one draft, so the one that is opened must be the one in the lane, or the lane must be free.
      chosen =
        lanes.find(({ draft }) => draft && (!fromMemory || draft.id === fromMemory.id)) ??
        lanes.find(({ draft }) => !draft);
    } finally {
      for (const lane of claimed ?? []) if (lane !== chosen?.lane) lane.release();
    }
    return new WaitingText(chosen?.lane, fromMemory ?? chosen?.draft);
  }

  /** Rejects if the envelope is held only in this page's memory. */
  async stash(draftId: string, envelope: Uint8Array): Promise<void> {
    try {
      if (!this.lane) throw new SaysoError('disk_failed');
      await this.lane.write(envelope);
      held.delete(draftId);
    } catch (error) {
      held.set(draftId, envelope);
      throw error;
    }
  }

  async clear(draftId: string): Promise<void> {
    held.delete(draftId);
    await this.lane?.clear();
  }

  release(): void {
    this.lane?.release();
  }
}
