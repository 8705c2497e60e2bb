import { openSnapshot } from '@sayso/crypto/snapshot';
import { chunksOf, counting } from '@sayso/crypto/streams';
import type { Arrival, FileFacts } from '@sayso/protocol';
import { blobOf } from '../browser/download.ts';
import type { Connection } from '../host/connection.ts';
import { throughAge } from '../workers/age.ts';
import type { BackupReader } from '../workers/reader-worker.ts';
import readerUrl from '../workers/reader-worker.ts?worker&url';
import { Helper } from '../workers/start.ts';
import { hasCode } from '@sayso/protocol/errors';
import { keepInVault } from '../browser/waiting-text.ts';

/** Of JSON. With one more note at its longest, a message is still within the socket's limit. */
const BATCH_CHARACTERS = 150_000;

export interface Merged {
  readonly seen: number;
  readonly changed: number;
  readonly isWhole: boolean;
}

async function copyFile(
  connection: Connection,
  reader: Helper<BackupReader>,
  { id, name, type, chunks }: FileFacts,
): Promise<void> {
  const [present] = await connection.call('files.about', { ids: [id] });
  for (let index = present?.chunks ?? 0; index < chunks; index++)
    await connection.call('files.append', {
      id,
      name,
      type,
      index,
      bytes: await reader.call((backup) => backup.chunk(id, index)),
    });
}

/** A long history goes a revision at a time. Merging the same note again changes nothing. */
function piecesOf({ note, savedAt, revisions }: Arrival): Arrival[] {
  const isSmall = JSON.stringify(revisions).length < BATCH_CHARACTERS;
  return isSmall
    ? [{ note, savedAt, revisions }]
    : revisions.map((revision) => ({ note, savedAt, revisions: [revision] }));
}

/** It can be interrupted, and run again, at any point. */
export async function mergeBackup(
  connection: Connection,
  file: File,
  passphrases: { backup: string; vault: string },
  { signal, onProgress }: { signal: AbortSignal; onProgress: (fraction: number) => void },
): Promise<Merged> {
  const counted = counting(chunksOf(file.stream()), (bytes) => onProgress(bytes / file.size));
  const snapshot = await openSnapshot(throughAge('open', counted, passphrases.backup, signal));
  // Both are still sealed, by the vault's own keys.
  const [vault, store] = [new Blob([snapshot.vault.slice()]), await blobOf(snapshot.store)];
  const reader = new Helper<BackupReader>(readerUrl, signal);
  let [seen, changed] = [0, 0];
  let batch: Arrival[] = [];
  let characters = 0;
  const send = async (): Promise<void> => {
    changed += (await connection.call('notes.merge', { arrivals: batch })).changed;
    [batch, characters] = [[], 0];
  };
  try {
    let isWhole = await reader.call((backup) => backup.open(vault, store, passphrases.vault));
    const next = (past?: string): ReturnType<BackupReader['page']> =>
      reader.call((backup) => backup.page(past));
    for (let page = await next(); page.length > 0; page = await next(page.at(-1)?.note.id)) {
      for (const arrival of page) {
        onProgress(1);
        for (const each of arrival.files) {
          // One damaged file must not keep every older note out.
          await copyFile(connection, reader, each).catch(async (error: unknown) => {
            if (!hasCode(error, 'not_found')) throw error;
            isWhole = false;
            await connection.call('files.abandon', { id: each.id });
          });
        }
        for (const piece of piecesOf(arrival)) {
          const size = JSON.stringify(piece).length;
          if (characters > 0 && characters + size > BATCH_CHARACTERS) await send();
          batch.push(piece);
          characters += size;
        }
      }
      await send();
      // A note that this vault had already changed may no longer want its file.
      for (const { id } of page.flatMap(({ files }) => files)) await connection.call('files.abandon', { id });
      seen += page.length;
    }
    for (const { id, sequence, text, heard, details } of await reader.call((backup) => backup.drafts()))
      if (!(await connection.call('drafts.list', {})).some((draft) => draft.text === text))
        await keepInVault(connection, { id, sequence, text, heard, details });
    return { seen, changed, isWhole };
  } finally {
    reader.stop();
  }
}
