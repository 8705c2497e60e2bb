import { proxyOf } from '@sayso/policy';
import { loopbackUrl, SaysoError, type QwenProvider, type QwenSetup } from '@sayso/protocol';

const PATH = '/api-ws/v1/realtime';
/** Of the two models with a published capture of a manual turn, the one that needs no workspace. */
const DEFAULT_MODEL = 'qwen-audio-3.0-realtime-flash';

const REGIONS = [
  { region: 'singapore', code: 'ap-southeast-1', host: 'dashscope-intl.aliyuncs.com' },
  { region: 'beijing', code: 'cn-beijing', host: 'dashscope.aliyuncs.com' },
] as const;

/** Voices do not carry over between families, and the service's own default can be one that it then refuses. */
const DEFAULT_VOICES = [
  [/^qwen-audio-3\.1/, 'longanqian_v3.1'],
  [/^qwen-audio/, 'longanqian'],
  [/^qwen3-omni/, 'Cherry'],
  [/omni/, 'Tina'],
] as const;

function endpointOf(text: string): URL {
  const url = loopbackUrl(text, ['ws:', 'wss:']);
  if (!url)
    throw new SaysoError(
      'bad_endpoint',
      'An endpoint must be on this computer, such as wss://localhost:8443. Leave it out to use the region.',
    );
  if (url.pathname === '/') url.pathname = PATH;
  return url;
}

/** Fills in the defaults and builds the address. Nothing is looked up. */
export function qwenProviderFrom(typed: Omit<QwenSetup, 'key'>, keyFingerprint: string): QwenProvider {
  const setup: typeof typed = Object.fromEntries(Object.entries(typed).filter(([, value]) => value));
  // A setting is shown, stored outside the passkey's seal and put in the address.
  if (Object.values(setup).some((value) => /\bsk-/i.test(value))) {
    throw new SaysoError(
      'bad_model',
      'One of the settings looks like an API key. The key is asked for on its own.',
    );
  }
  const wanted = setup.region?.toLowerCase() ?? 'singapore';
  const place = REGIONS.find(({ region, code }) => wanted === region || wanted === code);
  if (!place) throw new SaysoError('bad_request', 'The region is singapore or beijing.');
  const workspace = setup.workspace?.toLowerCase();
  if (workspace !== undefined && !/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/.test(workspace)) {
    throw new SaysoError('bad_workspace', 'A workspace id is letters, digits and dashes.');
  }
  const model = setup.model?.toLowerCase() ?? DEFAULT_MODEL;
  if (model.startsWith('qwen3.8') && !workspace && !setup.endpoint)
    throw new SaysoError('bad_workspace', 'That model needs a workspace id.');
  const voice = setup.voice ?? DEFAULT_VOICES.find(([family]) => family.test(model))?.[1] ?? 'Tina';
  if (![model, voice].every((name) => /^[\w.-]+( [\w.-]+)*$/.test(name))) {
    throw new SaysoError('bad_model', 'A model or voice name is letters, digits, dots and dashes.');
  }

  const host = workspace ? `${workspace}.${place.code}.maas.aliyuncs.com` : place.host;
  const url = setup.endpoint ? endpointOf(setup.endpoint) : new URL(`wss://${host}${PATH}`);
  url.searchParams.set('model', model);
  const proxy = setup.proxy ? proxyOf(setup.proxy) : undefined;
  return {
    provider: 'qwen',
    url: url.href,
    proxy,
    keyFingerprint,
    region: place.region,
    workspace,
    model,
    voice,
  };
}
