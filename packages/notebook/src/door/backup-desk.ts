import { randomHex, snapshotOf, snapshotSize, type Vault } from '@sayso/crypto';
import { SaysoError, type Handlers, type SafetyCall } from '@sayso/protocol';
import type { NotebookService } from '../service.ts';

/** Saves wait while a snapshot is read, so a page that stops reading loses it. */
const STALL_MS = 15_000;

export type BackupCall = Extract<SafetyCall, `backup.${string}`>;

interface Backup {
  readonly id: string;
  readonly abandoned: AbortController;
  readonly chunks: AsyncGenerator<Uint8Array>;
  readonly markProven: () => Promise<void>;
  stage: 'reading' | 'read' | 'proven';
  /** The store's revision that the backup equals. */
  revision?: number;
}

function outOfDate(): SaysoError {
  return new SaysoError(
    'changed',
    'That backup is unfinished or out of date. Nothing was erased. Make it again.',
  );
}

/** One page's backup, from the passphrase to the proof. The page seals it and reads it back. */
export class BackupDesk {
  #backup: Backup | undefined;

  constructor(
    private readonly vault: Vault,
    private readonly service: NotebookService,
    private readonly pageEnded: AbortSignal,
  ) {
    pageEnded.addEventListener('abort', () => this.#backup?.abandoned.abort());
  }

  readonly handlers: Handlers<BackupCall> = {
    'backup.status': () => this.service.notebook.backupStatus(),

    'backup.begin': async ({ passphrase }) => {
      this.#backup?.abandoned.abort();
      await this.service.confirmPassphrase(passphrase);
      const abandoned = new AbortController();
      const markProven = await this.service.notebook.beginBackup(abandoned.signal);
      if (this.pageEnded.aborted) throw new SaysoError('locked');
      const id = randomHex(12);
      this.#backup = { id, abandoned, markProven, stage: 'reading', chunks: this.#snapshot(id) };
      return { id, size: await snapshotSize(this.vault.files) };
    },

    'backup.read': async ({ id }) => {
      const next = await this.#current(id, 'reading').chunks.next();
      return { bytes: next.done ? new Uint8Array() : next.value };
    },

    'backup.proven': async ({ id }) => {
      const backup = this.#current(id, 'read');
      const before = this.vault.store.revision;
      // A full or damaged store cannot take the mark, and the backup is as good without it.
      await backup.markProven().catch(() => undefined);
      if (backup.revision === before) backup.revision++;
      backup.stage = 'proven';
    },
  };

  /** `wipe` must zero the keys before it first waits, so that no write can slip in after the check. */
  async wipeIfCurrent(id: string, wipe: () => Promise<void>): Promise<void> {
    const backup = this.#current(id, 'proven');
    const resume = await this.vault.store.pause('read');
    const wiped = backup.revision === this.vault.store.revision ? wipe() : Promise.reject(outOfDate());
    resume();
    await wiped;
  }

  #current(id: string, stage: Backup['stage']): Backup {
    const backup = this.#backup;
    if (backup?.id !== id || backup.stage !== stage || backup.abandoned.signal.aborted) throw outOfDate();
    return backup;
  }

  async *#snapshot(id: string): AsyncGenerator<Uint8Array> {
    const { abandoned } = this.#current(id, 'reading');
    const resume = await this.vault.store.pause('read');
    abandoned.signal.addEventListener('abort', resume);
    try {
      this.#current(id, 'reading').revision = this.vault.store.revision;
      for await (const chunk of snapshotOf(this.vault.files, id)) {
        const stall = setTimeout(() => abandoned.abort(), STALL_MS);
        abandoned.signal.onabort = () => clearTimeout(stall);
        yield chunk;
        clearTimeout(stall);
      }
      this.#current(id, 'reading').stage = 'read';
    } catch (error) {
      abandoned.abort();
      throw error;
    } finally {
      resume();
    }
  }
}
