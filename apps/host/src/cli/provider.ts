import type { ModelSetup, QwenSetup } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { askHost } from '../adapters/local-client.ts';
import { withSecretInput } from './secret-input.ts';

export type ProviderOptions = Omit<QwenSetup, 'key'>;

export type ProviderName = 'qwen' | ModelSetup['api'];

const stopped = (): SaysoError => new SaysoError('unreachable', 'Sayso stopped before it answered.');

async function addModel(
  folder: string,
  api: ModelSetup['api'],
  { endpoint = '', model = '', proxy = '', ...rest }: ProviderOptions,
): Promise<void> {
  const [stray] = Object.keys(rest);
  if (stray) throw new SaysoError('bad_request', `--${stray} is only for qwen.`);
  const key = await withSecretInput((input) => input.ask('API key (an empty line for none)', true));
  for await (const { state } of askHost(folder, {
    ask: 'model',
    setup: { api, endpoint, model, proxy, key },
  })) {
    if (state === 'done') {
      console.log('The assistant’s model is set up.');
      return;
    }
    console.error('Asking in Sayso.');
  }
  throw stopped();
}

export async function addProvider(
  folder: string,
  name: ProviderName,
  options: ProviderOptions,
): Promise<void> {
  if (name !== 'qwen') return addModel(folder, name, options);
  const key = await withSecretInput((input) => input.ask('API key'));
  for await (const reply of askHost(folder, { ask: 'provider', setup: { ...options, key } })) {
    if ('keyFingerprint' in reply) {
      console.error(`Asking in Sayso. The card should show the key fingerprint ${reply.keyFingerprint}.`);
    } else {
      console.log('Qwen is set up. "Test connection", in Settings, checks the key.');
      return;
    }
  }
  throw stopped();
}
