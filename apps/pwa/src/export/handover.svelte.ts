import { chunksOf } from '@sayso/crypto/streams';
import { toCsv } from '@sayso/notebook/export/csv';
import { entriesOf, FACTS, type Entry, type Field, type Source } from '@sayso/notebook/export/entries';
import { toMarkdown } from '@sayso/notebook/export/markdown';
import { redactor, splitNames } from '@sayso/notebook/export/redact';
import type { ExportFacts, FileFacts } from '@sayso/protocol';
import { MAX_PAGE_SIZE } from '@sayso/protocol/limits';
import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import { blobOf, download } from '../browser/download.ts';
import { redraw } from '../browser/redraw.ts';
import { Explained, t } from '../locales/text.ts';
import { isPhoto, readStored, storedBlob } from '../state/files.ts';
import type { Session } from '../state/session.svelte.ts';
import { throughAge } from '../workers/age.ts';

/** With more, a bundle's list of files would be too long to sign. */
const MAX_BUNDLED_FILES = 4000;
const MAX_DRAWN_BYTES = 100 * 1024 * 1024;

/** One export, from the choices to the file or the page. */
export class Handover {
  format = $state<ExportFacts['format']>('print');
  readonly fields = new SvelteSet<Field>([
    'text',
    ...FACTS.filter((fact) => fact !== 'tags' && fact !== 'notebook'),
    'attachments',
  ]);
  isRedacting = $state(false);
  names = $state('');
  stripsLocations = $state(false);
  wantsSeal = $state(true);
  progress = $state(0);
  /** By file. */
  readonly pictures = new SvelteMap<string, string>();
  publicKey = $state('');
  #sources = $state.raw<readonly Source[]>([]);

  readonly entries = $derived(
    entriesOf(this.#sources, {
      fields: this.fields,
      redact: this.isRedacting ? redactor(splitNames(this.names), t.document.person) : undefined,
    }),
  );

  constructor(
    private readonly session: Session,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.pictures.forEach((url) => URL.revokeObjectURL(url)));
  }

  get isSealed(): boolean {
    return this.format === 'bundle' && this.wantsSeal;
  }

  async load(ids: readonly string[]): Promise<void> {
    const { connection } = this.session;
    const sources: Source[] = [];
    for (let at = 0; at < ids.length; at += MAX_PAGE_SIZE) {
      for (const note of await connection.call('notes.getMany', { ids: ids.slice(at, at + MAX_PAGE_SIZE) })) {
        const files = note.files ? await connection.call('files.about', { ids: note.files }) : [];
        const revisions =
          note.heard || note.revision > 1 ? await connection.call('notes.revisions', { id: note.id }) : [];
        sources.push({ note, files, revisions });
      }
    }
    this.#sources = sources;
    this.names = [...new Set(sources.flatMap(({ note }) => splitNames(note.details?.people ?? '')))].join(
      '\n',
    );
  }

  async make(passphrase: string, bundlePassphrase: string): Promise<void> {
    const { format, entries, fields, isSealed } = this;
    const name = new Date().toISOString().slice(0, 10);
    this.progress = 0;
    await this.session.connection.call('export.begin', {
      passphrase,
      format,
      count: entries.length,
      isEncrypted: isSealed,
    });
    if (format === 'print') return this.drawPictures(entries);
    if (format === 'csv') {
      this.#save(`${name}.csv`, new Blob([toCsv(entries, fields, t.document)], { type: 'text/csv' }));
      return;
    }
    if (format === 'markdown') {
      this.#save(`${name}.md`, new Blob([toMarkdown(entries, t.document)], { type: 'text/markdown' }));
      return;
    }
    const bundle = await this.#bundle();
    this.#save(
      `${name}.zip${isSealed ? '.age' : ''}`,
      await blobOf(isSealed ? throughAge('seal', bundle, bundlePassphrase, this.signal) : bundle),
    );
  }

  #save(name: string, blob: Blob): void {
    this.signal.throwIfAborted();
    download(name, blob);
  }

  async #withoutLocation(file: FileFacts): Promise<Blob> {
    return redraw(await storedBlob(this.session.connection, file)).catch(() => {
      throw new Explained(t.exporting.cannotStrip(file.name));
    });
  }

  /** A PDF can carry a photo's own bytes, so on paper the location always goes. */
  async drawPictures(entries: readonly Entry[]): Promise<void> {
    const files = entries
      .flatMap((entry) => entry.files)
      .filter((file) => isPhoto(file) && file.size <= MAX_DRAWN_BYTES && !this.pictures.has(file.id));
    for (const [index, file] of files.entries()) {
      this.#report(index / files.length);
      // The document says so of one that cannot be drawn.
      const blob = await this.#withoutLocation(file).catch(() => undefined);
      this.signal.throwIfAborted();
      if (blob) this.pictures.set(file.id, URL.createObjectURL(blob));
    }
  }

  async #bundle(): Promise<AsyncGenerator<Uint8Array>> {
    const { connection } = this.session;
    const { entries, stripsLocations } = this;
    const files = entries.flatMap((entry) => entry.files);
    if (files.length > MAX_BUNDLED_FILES) throw new Explained(t.exporting.tooMany);
    const total = files.reduce((sum, { size }) => sum + size, 1);
    let done = 0;
    const advance = (bytes: number): void => this.#report((done += bytes) / total);
    async function* original(file: FileFacts): AsyncGenerator<Uint8Array> {
      for await (const chunk of readStored(connection, file)) {
        advance(chunk.length);
        yield chunk;
      }
    }
    const { bundleOf } = await import('@sayso/notebook/export/bundle');
    return bundleOf(entries, t.document, {
      read: async (file) => {
        if (!stripsLocations || !isPhoto(file))
          return { chunks: original(file), name: file.name, isOriginal: true };
        const blob = await this.#withoutLocation(file);
        advance(file.size);
        return {
          chunks: chunksOf(blob.stream()),
          name: `${file.name.replace(/\.\w+$/, '')}.${blob.type.slice('image/'.length)}`,
          isOriginal: false,
        };
      },
      sign: async (bytes) => {
        const signed = await connection.call('export.sign', { bytes });
        this.publicKey = signed.publicKey;
        return signed;
      },
    });
  }

  #report(fraction: number): void {
    this.signal.throwIfAborted();
    this.progress = fraction;
    this.session.touch();
  }
}
