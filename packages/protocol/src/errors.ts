export type ErrorCode =
  | 'already_exists'
  | 'bad_audio'
  | 'bad_config'
  | 'bad_link'
  | 'bad_request'
  | 'busy'
  | 'conflict'
  | 'damaged'
  | 'disk_failed'
  | 'disk_full'
  | 'forbidden'
  | 'in_use'
  | 'internal'
  | 'locked'
  | 'needs_room'
  | 'newer_format'
  | 'no_vault'
  | 'not_found'
  | 'passphrase_taken'
  | 'short_passphrase'
  | 'slow_down'
  | 'too_large'
  | 'unreachable'
  | 'wrong_passphrase';

/** A failure that people can act on. Its message never holds a secret or a note's text. */
export class SaysoError extends Error {
  override readonly name = 'SaysoError';

  constructor(
    readonly code: ErrorCode,
    message: string = code,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: ErrorCode): error is SaysoError {
  return error instanceof SaysoError && error.code === code;
}
