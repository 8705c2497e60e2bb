import type { Deed } from './actions.ts';

/** The approvals that seal or open a credential, and so the only ones for which a passkey's PRF is asked. */
export function needsPrf({ kind }: Deed): boolean {
  return ['qwen_turn', 'qwen_test', 'add_provider', 'add_model', 'chat_open', 'add_passkey'].includes(kind);
}
