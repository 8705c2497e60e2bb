import { randomHex } from '@sayso/crypto/random';
import { Serial } from '@sayso/crypto/serial';
import { FILE_CHUNK_BYTES } from '@sayso/protocol/limits';
import type { Connection } from '../host/connection.ts';

/** A crash loses at most this much sound. */
const SLICE_MS = 1000;
const BITS_PER_SECOND = 32_000;

/**
 * Compresses the microphone's sound and seals it as it comes. `onKept` gets the file's id once there is a file.
 * Resolves when the last of it is stored. What cannot be stored waits, and is tried again with the next slice.
 */
export async function keepRecording(
  connection: Connection,
  stream: MediaStream,
  ended: AbortSignal,
  onKept: (id: string) => void,
): Promise<void> {
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_PER_SECOND });
  const id = randomHex(12);
  const turns = new Serial();
  let waiting = new Blob([]);
  let index = 0;
  let format = '';

  async function drain(): Promise<void> {
    while (waiting.size > 0) {
      const bytes = new Uint8Array(await waiting.slice(0, FILE_CHUNK_BYTES).arrayBuffer());
      await connection.call('files.append', {
        id,
        name: `recording.${format}`,
        type: `audio/${format}`,
        index,
        bytes,
      });
      waiting = waiting.slice(bytes.length);
      if (index++ === 0) onKept(id);
    }
  }

  recorder.ondataavailable = ({ data }) => {
    format ||= /\/(\w+)/.exec(data.type || recorder.mimeType)?.[1] ?? 'webm';
    waiting = new Blob([waiting, data]);
    turns.run(drain).catch(() => undefined);
  };
  ended.addEventListener('abort', () => recorder.stop());
  recorder.start(SLICE_MS);
  await new Promise((resolve) => (recorder.onstop = resolve));
  await turns.run(drain);
}
