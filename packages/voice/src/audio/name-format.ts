import { fileTypeFromBuffer } from 'file-type';

const FAMILIAR_NAMES: Partial<Record<string, string>> = {
  aif: 'AIFF',
  asf: 'WMA (ASF)',
  oga: 'Ogg',
  ogg: 'Ogg',
  ogx: 'Ogg',
  opus: 'Ogg Opus',
  webm: 'WebM',
};

/** Formats that recorders write and `file-type` does not know, by their first four bytes. */
const OTHER_SIGNATURES = new Map([
  ['caff', 'CAF'],
  ['.snd', 'AU'],
  ['riff', 'Wave64'],
]);

export async function nameFormat(start: Uint8Array): Promise<string | undefined> {
  const type = await fileTypeFromBuffer(start).catch(() => undefined);
  if (type) return FAMILIAR_NAMES[type.ext] ?? type.ext.toUpperCase();
  return OTHER_SIGNATURES.get(String.fromCharCode(...start.subarray(0, 4)));
}
