import type { QwenSetup } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { askHost } from '../adapters/local-client.ts';
import { withSecretInput } from './secret-input.ts';

export type ProviderOptions = Omit<QwenSetup, 'key'>;

export async function addProvider(folder: string, options: ProviderOptions): Promise<void> {
  const key = await withSecretInput((input) => input.ask('API key'));
  for await (const reply of askHost(folder, { ask: 'provider', setup: { ...options, key } })) {
    if ('keyFingerprint' in reply) {
      console.error(`Asking in Sayso. The card should show the key fingerprint ${reply.keyFingerprint}.`);
    } else {
      console.log('Qwen is set up. "Test connection", in Settings, checks the key.');
      return;
    }
  }
  throw new SaysoError('unreachable', 'Sayso stopped before it answered.');
}
