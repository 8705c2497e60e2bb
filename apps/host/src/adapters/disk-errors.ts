import { SaysoError } from '@sayso/protocol/errors';

export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined;
}

/** For `.catch`: a missing file becomes undefined, and every other failure stays one. */
export function ifMissing(error: unknown): undefined {
  if (systemCodeOf(error) !== 'ENOENT') throw error;
  return undefined;
}

/** For `.catch`: turns a system call's failure into a sentence. */
export function explainDiskError(error: unknown): never {
  const code = systemCodeOf(error);
  if (code === undefined) throw error;
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code)) {
    throw new SaysoError(
      'disk_full',
      'The disk is full. Nothing stored was lost. Free some space, then try again.',
    );
  }
  const advice = ['EACCES', 'EPERM', 'EROFS'].includes(code)
    ? 'Check that the data folder is yours and can be written to.'
    : 'Check the data folder and its disk.';
  throw new SaysoError('disk_failed', `The disk refused (${code}). Nothing stored was lost. ${advice}`);
}
