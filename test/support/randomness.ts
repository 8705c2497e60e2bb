/** Chi-square of the byte counts, in standard deviations from what chance gives, and the correlation of neighbours likewise. */
export function departuresFromRandom(bytes: Uint8Array): { frequency: number; serial: number } {
  const counts = new Float64Array(256);
  let product = 0;
  let previous = 0;
  for (const byte of bytes) {
    counts[byte] = (counts[byte] ?? 0) + 1;
    product += previous * (byte - 127.5);
    previous = byte - 127.5;
  }
  const expected = bytes.length / 256;
  const chiSquare = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  const variance = (256 ** 2 - 1) / 12;
  return {
    frequency: Math.abs(chiSquare - 255) / Math.sqrt(510),
    serial: Math.abs(product) / variance / Math.sqrt(bytes.length),
  };
}
