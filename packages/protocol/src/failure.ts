import { SaysoError } from './errors.ts';
import type { Failure } from './http.ts';

/** What a caller may be told. An unexpected error's message could quote a note, so only its frames are logged. */
export function failureOf(error: unknown): Failure {
  if (error instanceof SaysoError) {
    return { code: error.code, message: error.message, retryAfterSeconds: error.retryAfterSeconds };
  }
  if (error instanceof Error) {
    const frames = error.stack?.slice(String(error).length).match(/^ {4}at .*$/gm) ?? [];
    console.error([`Unexpected ${error.name}`, ...frames].join('\n'));
  }
  return { code: 'internal', message: 'Something went wrong inside Sayso. What was saved is safe.' };
}

export function errorFrom({ code, message, retryAfterSeconds }: Failure): SaysoError {
  return new SaysoError(code, message, retryAfterSeconds);
}
