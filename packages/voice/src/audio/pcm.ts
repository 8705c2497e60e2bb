import type { Samples } from './format.ts';

/** How many bytes the text stands for, or NaN if it is not base64. */
export function base64Bytes(text: string): number {
  const padding = /^[A-Za-z0-9+/]*(={0,2})$/.exec(text)?.[1];
  return padding === undefined || text.length % 4 !== 0 ? NaN : (text.length / 4) * 3 - padding.length;
}

/** As 16-bit little-endian PCM, in base64. For a chunk, not a whole recording. */
export function encodePcm(samples: Float32Array): string {
  const bytes = new Uint8Array(samples.length * 2);
  const view = new DataView(bytes.buffer);
  samples.forEach((sample, index) =>
    view.setInt16(index * 2, Math.round(Math.max(-1, Math.min(1, sample)) * 32_767), true),
  );
  return btoa(String.fromCharCode(...bytes));
}

export function decodePcm(base64: string): Samples {
  const binary = atob(base64);
  const samples = new Float32Array(binary.length >> 1);
  for (let index = 0; index < samples.length; index++) {
    samples[index] =
      (((binary.charCodeAt(2 * index + 1) << 24) >> 16) | binary.charCodeAt(2 * index)) / 32_768;
  }
  return samples;
}
