import { fail } from './action';

/** What `throw` and `assert` call. asconfig.json puts it in place of `env.abort`, which the host lacks. */
@global
export function abortWithReason(reason: string | null, file: string | null, line: u32, _column: u32): void {
  if (reason !== null) fail(reason);
  else fail(file === null ? 'An assertion failed.' : `An assertion failed at ${file}:${line}.`);
  unreachable();
}
