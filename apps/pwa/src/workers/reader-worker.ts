// Opens a backup's vault for reading, in place, so that its notes can be merged into the open one.
import { consuming, derivePassphraseKey, typedPassphrase, Vault, type StorageFile } from '@sayso/crypto';
import { portablePrimitives } from '@sayso/crypto/portable';
import { savedTimes } from '@sayso/notebook/merge';
import { newestNotes } from '@sayso/notebook/note-records';
import { readRevisions } from '@sayso/notebook/revisions';
import { Shelf } from '@sayso/notebook/shelf';
import type { Arrival, FileFacts, KeptDraft } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { expose } from 'comlink';
import { carryFailures } from './failures.ts';
import { Drafts } from '@sayso/notebook/drafts';

const PAGE = 200;

const refuse = (): Promise<never> => Promise.reject(new SaysoError('forbidden'));

function fileOf(blob: Blob): StorageFile {
  return {
    size: () => Promise.resolve(blob.size),
    read: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
    write: refuse,
    truncate: refuse,
    flush: refuse,
  };
}

let opened: Vault | undefined;

function store(): Vault['store'] {
  if (!opened) throw new SaysoError('locked');
  return opened.store;
}

const reader = {
  /** Resolves with whether all of it is whole. */
  async open(vault: Blob, sealedStore: Blob, passphrase: string): Promise<boolean> {
    const files = { vault: fileOf(vault), store: fileOf(sealedStore), close: () => Promise.resolve() };
    const storage = {
      readVault: () => files.vault.read(0, vault.size),
      create: refuse,
      open: () => Promise.resolve(files),
    };
    const home = { storage, primitives: portablePrimitives };
    const key = await consuming(typedPassphrase(passphrase), (typed) => derivePassphraseKey(home, typed));
    opened = await consuming(key, () => Vault.open(home, key, 'read'));
    return (await opened.health()).lostBlocks === 0;
  },

  async page(past: string | undefined): Promise<(Arrival & { files: FileFacts[] })[]> {
    const page = [];
    for (const note of await newestNotes(store(), PAGE, past)) {
      const revisions = note.heard || note.revision > 1 ? await readRevisions(store(), note.id) : [];
      page.push({
        note,
        revisions,
        savedAt: savedTimes(note, revisions),
        files: await new Shelf(store()).about(note.files ?? []),
      });
    }
    return page;
  },

  drafts(): Promise<KeptDraft[]> {
    return new Drafts(store()).list();
  },

  chunk(id: string, index: number): Promise<Uint8Array> {
    return new Shelf(store()).read(id, index);
  },
};

export type BackupReader = typeof reader;

carryFailures();
expose(reader);
