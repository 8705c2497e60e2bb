import type { ModelSetup, QwenSetup } from '@sayso/protocol';
import { SaysoError } from '@sayso/protocol/errors';
import { askHost } from '../adapters/local-client.ts';
import { withSecretInput } from './secret-input.ts';
import { awaitApproval } from './await-approval.ts';

export type ProviderOptions = Omit<QwenSetup, 'key'>;

export type ProviderName = 'qwen' | ModelSetup['api'];

async function addModel(
  folder: string,
  api: ModelSetup['api'],
  { endpoint = '', model = '', proxy = '', ...rest }: ProviderOptions,
): Promise<void> {
  const [stray] = Object.keys(rest);
  if (stray) throw new SaysoError('bad_request', `--${stray} is only for qwen.`);
  const key = await withSecretInput((input) => input.ask('API key (an empty line for none)', true));
  await awaitApproval(
    askHost(folder, { ask: 'model', setup: { api, endpoint, model, proxy, key } }),
    'The assistant’s model is set up.',
  );
}

export async function addProvider(
  folder: string,
  name: ProviderName,
  options: ProviderOptions,
): Promise<void> {
  if (name !== 'qwen') return addModel(folder, name, options);
  const key = await withSecretInput((input) => input.ask('API key'));
  await awaitApproval(
    askHost(folder, { ask: 'provider', setup: { ...options, key } }),
    'Qwen is set up. "Test connection", in Settings, checks the key.',
  );
}
