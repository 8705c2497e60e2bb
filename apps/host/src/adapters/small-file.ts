import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { SaysoError } from '@sayso/protocol/errors';

/** Never waits on a pipe, or reads a device. */
export async function readSmallFile(path: string, maxBytes: number, flags = 0): Promise<Uint8Array> {
  await using file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK | flags);
  const stats = await file.stat();
  if (!stats.isFile() || stats.size > maxBytes)
    throw new SaysoError(
      'bad_input',
      `${JSON.stringify(basename(path))} must be an ordinary file of at most ${maxBytes / 1024} KiB.`,
    );
  const { buffer, bytesRead } = await file.read(new Uint8Array(stats.size));
  return buffer.subarray(0, bytesRead);
}
