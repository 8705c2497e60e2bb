// Files that leave Sayso are in the age format, so that its standard tool opens them too.
// Each function holds its thread for a second or more, in scrypt: never call one beside a live vault or a screen.
import { SaysoError } from '@sayso/protocol/errors';
import { Decrypter, Encrypter } from 'age-encryption';
import { chunksOf, counting, streamOf } from './streams.ts';

/** The library holds a header in memory until it ends. This is far beyond any real one and what is read ahead. */
const MAX_BYTES_BEFORE_HEADER_ENDS = 16 * 1024 * 1024;

export async function* sealWithAge(
  chunks: AsyncIterable<Uint8Array>,
  passphrase: string,
): AsyncGenerator<Uint8Array> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(passphrase.normalize('NFC'));
  yield* chunksOf(await encrypter.encrypt(streamOf(chunks)));
}

/** The library's errors have no codes. A failure of the source itself passes through. */
function explain(error: unknown): SaysoError {
  if (error instanceof SaysoError) return error;
  return error instanceof Error && error.message.startsWith('no identity matched')
    ? new SaysoError(
        'wrong_backup_passphrase',
        'That passphrase does not open this file. Nothing was changed.',
      )
    : damaged();
}

function damaged(): SaysoError {
  return new SaysoError(
    'bad_backup',
    'That file is cut short, damaged, or not one that Sayso sealed. Nothing was changed.',
  );
}

/** Every chunk is authentic, but the whole is only once this ends without throwing. */
export async function* openWithAge(
  chunks: AsyncIterable<Uint8Array>,
  passphrase: string,
): AsyncGenerator<Uint8Array> {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase.normalize('NFC'));
  let limit = MAX_BYTES_BEFORE_HEADER_ENDS;
  const bounded = counting(chunks, (bytes) => {
    if (bytes > limit) throw damaged();
  });
  try {
    const plaintext = await decrypter.decrypt(streamOf(bounded));
    limit = Infinity;
    yield* chunksOf(plaintext);
  } catch (error) {
    throw explain(error);
  }
}
