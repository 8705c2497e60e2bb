/** Some browsers read the blob only after the person has chosen a place. */
const LINGER_MS = 60_000;

export function download(name: string, blob: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINGER_MS);
}

export function downloadJson(name: string, value: unknown): void {
  download(name, new Blob([`${JSON.stringify(value, undefined, 2)}\n`], { type: 'application/json' }));
}

const PIECE_BYTES = 8 * 1024 * 1024;

/** The browser takes each piece over as it is made, so the page never holds the whole file. */
export async function blobOf(
  chunks: AsyncIterable<Uint8Array>,
  type = 'application/octet-stream',
): Promise<Blob> {
  const pieces: Blob[] = [];
  let waiting: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    waiting.push(chunk as Uint8Array<ArrayBuffer>);
    if ((bytes += chunk.length) < PIECE_BYTES) continue;
    pieces.push(new Blob(waiting));
    [waiting, bytes] = [[], 0];
  }
  return new Blob([...pieces, ...waiting], { type });
}
