export type ErrorCode =
  | 'already_exists'
  | 'bad_address' | 'bad_assertion'
  | 'bad_audio'
  | 'bad_backup'
  | 'bad_bundle'
  | 'bad_config'
  | 'bad_endpoint'
  | 'bad_folder' | 'bad_input'
  | 'bad_key'
  | 'bad_link'
  | 'bad_model'
  | 'bad_manifest'
  | 'bad_module'
  | 'bad_signature'
  | 'bad_bot'
  | 'bad_proxy'
  | 'bad_request'
  | 'bad_workspace'
  | 'breaker_open'
  | 'busy'
  | 'cancelled'
  | 'cannot_start'
  | 'changed'
  | 'chat_ended' | 'conflict'
  | 'damaged'
  | 'denied'
  | 'disk_failed'
  | 'disk_full'
  | 'forbidden'
  | 'guest_failed'
  | 'has_credential' | 'has_injection' | 'in_use'
  | 'internal'
  | 'key_closed'
  | 'locked'
  | 'model_busy' | 'model_dropped' | 'model_failed' | 'model_key' | 'model_slow' | 'model_unknown' | 'model_unreachable' | 'needs_room'
  | 'newer_format'
  | 'no_app'
  | 'no_desktop'
  | 'no_model' | 'no_passkey'
  | 'no_provider'
  | 'no_vault'
  | 'not_found'
  | 'not_permitted'
  | 'not_wiped'
  | 'over_budget' | 'over_daily_limit' | 'over_fuel'
  | 'over_memory'
  | 'over_output'
  | 'over_time'
  | 'passphrase_taken'
  | 'place_changed' | 'place_gone' | 'prf_changed'
  | 'server_failed'
  | 'provider_account'
  | 'provider_broke'
  | 'provider_busy'
  | 'provider_dropped'
  | 'provider_failed'
  | 'provider_filtered'
  | 'provider_key'
  | 'provider_model'
  | 'provider_slow'
  | 'provider_tool'
  | 'provider_unreachable'
  | 'provider_untrusted'
  | 'provider_voice'
  | 'proxy_failed'
  | 'queue_full'
  | 'rate_limited'
  | 'request_failed'
  | 'revoked'
  | 'short_passphrase'
  | 'slow_down'
  | 'timed_out'
  | 'too_large'
  | 'too_long_to_show'
  | 'too_short'
  | 'toxic'
  | 'unattended'
  | 'unreachable'
  | 'wrong_backup_passphrase'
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
