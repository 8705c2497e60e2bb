import { expect, test } from 'vitest';
import { qwenProviderFrom } from './provider.ts';
import { apiKeyFrom } from '@sayso/policy';

test.each([
  [
    { workspace: '', endpoint: '' },
    'wss://dashscope-intl.aliyuncs.com/api-ws/v1/realtime?model=qwen-audio-3.0-realtime-flash',
    'longanqian',
  ],
  [
    { region: 'cn-beijing', model: 'Qwen-Audio-3.1-realtime-plus' },
    'wss://dashscope.aliyuncs.com/api-ws/v1/realtime?model=qwen-audio-3.1-realtime-plus',
    'longanqian_v3.1',
  ],
  [
    { workspace: 'WS-1', model: 'qwen3.8-omni' },
    'wss://ws-1.ap-southeast-1.maas.aliyuncs.com/api-ws/v1/realtime?model=qwen3.8-omni',
    'Tina',
  ],
  [{ endpoint: 'ws://[::1]:9/relay', model: 'm', voice: 'V' }, 'ws://[::1]:9/relay?model=m', 'V'],
])('%j is %s', (setup, url, voice) => {
  expect(qwenProviderFrom(setup, '')).toMatchObject({ url, voice });
});

test.each([
  { region: 'moon' },
  { model: 'sk-0123456789' },
  { workspace: 'evil.invalid/' },
  { model: 'qwen3.8-omni-flash-realtime' },
  { model: 'a&b=c' },
  { endpoint: 'wss://localhost.evil.invalid' },
  { endpoint: 'wss://127.0.0.1.evil.invalid' },
  { endpoint: 'wss://localhost@evil.invalid' },
  { endpoint: 'wss://user@localhost' },
  { endpoint: 'ws://0.0.0.0:1' },
  { endpoint: 'https://localhost' },
  { proxy: 'socks5://evil.invalid:1080' },
  { proxy: 'http://127.0.0.1:8080' },
  { proxy: 'socks5://127.0.0.1' },
])('%j is refused', (setup) => {
  expect(() => qwenProviderFrom(setup, '')).toThrow(expect.objectContaining({ name: 'SaysoError' }));
});

test('a pasted key is trimmed, and cannot add a header', () => {
  expect(apiKeyFrom(' sk-abc\r\n').expose((bytes) => Buffer.from(bytes).toString())).toBe('sk-abc');
  expect(() => apiKeyFrom('sk-abc\r\nHost: x')).toThrow('one word');
});
