import type { Deed } from './actions.ts';

/** The approvals that seal or open a credential, and so the only ones for which a passkey's PRF is asked. */
export function needsPrf({ kind }: Deed): boolean {
  return kind === 'qwen_turn' || kind === 'qwen_test' || kind === 'add_provider' || kind === 'add_passkey';
}
