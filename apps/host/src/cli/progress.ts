import { counting } from '@sayso/crypto/streams';

/** One line that counts up on a terminal, and elsewhere a line at each quarter. */
export function withProgress(
  label: string,
  size: number,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const { isTTY } = process.stderr;
  const step = isTTY ? 1 : 25;
  let shown = 0;
  return counting(chunks, (bytes) => {
    const percent = Math.min(100, Math.floor((100 * bytes) / size / step) * step);
    if (percent > shown) process.stderr.write(`${label}: ${percent}%${isTTY && percent < 100 ? '\r' : '\n'}`);
    shown = percent;
  });
}
