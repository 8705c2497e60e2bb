/** Every manifest begins so, and the vault's key signs nothing else. */
export const MANIFEST_START = '{"format":"sayso bundle 1"';

/** Tells a sealed bundle from a plain one, and both from a receipt. */
export async function kindOfFile(file: Blob): Promise<'sealed' | 'archive' | 'other'> {
  const start = await file.slice(0, 19).text();
  if (start === 'age-encryption.org/') return 'sealed';
  return start.startsWith('PK') ? 'archive' : 'other';
}
