import { proxyOf } from '@sayso/policy';
import { portOf } from '@sayso/policy/capabilities';
import { isLoopback, plainUrl, SaysoError, type Model, type ModelSetup } from '@sayso/protocol';
import { anthropic } from './adapters/anthropic.ts';
import { openai } from './adapters/openai.ts';

export const ADAPTERS = { openai, anthropic } as const;

const ANTHROPIC = 'https://api.anthropic.com';

/** Takes an address as providers give it: bare, ending in /v1, or whole. Nothing is looked up. */
export function modelFrom(
  { api, endpoint, model, proxy }: Omit<ModelSetup, 'key'>,
  keyFingerprint: string,
  ownPort: string,
): Model {
  if (/\bsk-/i.test(endpoint + ' ' + model))
    throw new SaysoError(
      'bad_model',
      'One of the settings looks like an API key. The key is asked for on its own.',
    );
  const typed = endpoint || (api === 'anthropic' ? ANTHROPIC : '');
  const bare = URL.parse(`http://${typed}`);
  const url = plainUrl(
    typed.includes('://') ? typed : `${bare && isLoopback(bare) ? 'http' : 'https'}://${typed}`,
    ['http:', 'https:'],
  );
  if (!url || (isLoopback(url) ? portOf(url) === ownPort : url.protocol !== 'https:'))
    throw new SaysoError(
      'bad_address',
      'The address must start with https://, or be another program on this computer, such as http://localhost:11434.',
    );
  if (!/^[\w./:@-]+$/.test(model))
    throw new SaysoError('bad_model', 'Give the model’s name as its provider writes it, with no spaces.');
  const { path } = ADAPTERS[api];
  const base = url.pathname.replace(/\/+$/, '') || '/v1';
  url.pathname = base.endsWith(path) ? base : base + path;
  return {
    provider: 'model',
    api,
    url: url.href,
    model,
    keyFingerprint,
    ...(proxy && { proxy: proxyOf(proxy) }),
  };
}
