import { chunksOf } from '@sayso/crypto/streams';
import { type BadBundle, verifyBundle } from '@sayso/notebook/export/verify';
import { revealAsText } from '@sayso/policy/visible';
import { SaysoError } from '@sayso/protocol/errors';
import { withSecretInput } from './secret-input.ts';

const FAULTS: Record<BadBundle['fault'], string> = {
  unreadable: 'this is not a whole bundle',
  signature: 'the list of files is not the one that was signed',
  changed: 'this file was changed: ',
  missing: 'this file is missing: ',
  added: 'this file was added: ',
};

/** In memory, so that nothing readable is written. */
async function opened(file: Blob): Promise<Blob> {
  const passphrase = await withSecretInput((input) => input.ask('Passphrase of the bundle'));
  const { openWithAge } = await import('@sayso/crypto/age');
  const pieces = [];
  for await (const chunk of openWithAge(chunksOf(file.stream()), passphrase))
    pieces.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  return new Blob(pieces);
}

/** Returns the key that signed it. */
export async function checkBundle(file: Blob, isSealed: boolean): Promise<{ key: string; report: string }> {
  const { publicKey, fileCount } = await verifyBundle(isSealed ? await opened(file) : file).catch(
    (error: unknown) => {
      const { fault, path } = error as BadBundle;
      throw new SaysoError('bad_bundle', `Not valid: ${FAULTS[fault]}${revealAsText(path)}.`);
    },
  );
  return {
    key: publicKey,
    report: `Valid. Its ${fileCount} files are unchanged since the key ${publicKey} signed them.
That does not show who wrote them, when, or that they are true.`,
  };
}
