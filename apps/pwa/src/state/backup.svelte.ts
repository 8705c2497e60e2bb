import { openSnapshot } from '@sayso/crypto/snapshot';
import { chunksOf, counting, streamOf } from '@sayso/crypto/streams';
import { blobOf, download } from '../browser/download.ts';
import { Explained, t } from '../locales/text.ts';
import { throughAge } from '../workers/age.ts';
import type { Session } from './session.svelte.ts';

/** One backup: sealed here, saved by the browser, and proven only when the saved file has been read back. */
export class Backup {
  stage = $state<'asking' | 'saved' | 'proven'>('asking');
  progress = $state(0);
  id = '';
  #passphrase = '';

  constructor(
    private readonly session: Session,
    private readonly signal: AbortSignal,
  ) {}

  async make(vaultPassphrase: string, passphrase: string): Promise<void> {
    this.progress = 0;
    const { id, size } = await this.session.connection.call('backup.begin', { passphrase: vaultPassphrase });
    const sealed = throughAge('seal', this.#counted(this.#snapshot(id), size), passphrase, this.signal);
    download(`${new Date().toISOString().slice(0, 10)}.age`, await blobOf(sealed));
    [this.id, this.#passphrase, this.stage] = [id, passphrase, 'saved'];
  }

  async prove(file: File): Promise<void> {
    this.progress = 0;
    const opened = throughAge(
      'open',
      this.#counted(chunksOf(file.stream()), file.size),
      this.#passphrase,
      this.signal,
    );
    try {
      const { id, store } = await openSnapshot(opened);
      if (id !== this.id) throw new Explained(t.backup.otherFile);
      await streamOf(store).pipeTo(new WritableStream());
    } finally {
      await opened.return(undefined);
    }
    await this.session.connection.call('backup.proven', { id: this.id });
    [this.#passphrase, this.stage] = ['', 'proven'];
  }

  async *#snapshot(id: string): AsyncGenerator<Uint8Array> {
    for (;;) {
      const { bytes } = await this.session.connection.call('backup.read', { id });
      if (bytes.length === 0) return;
      yield bytes;
    }
  }

  #counted(chunks: AsyncIterable<Uint8Array>, size: number): AsyncGenerator<Uint8Array> {
    return counting(chunks, (bytes) => {
      this.progress = bytes / size;
      this.session.touch();
    });
  }
}
