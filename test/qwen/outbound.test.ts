import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Secret } from '@sayso/crypto';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { outbound } from '../../apps/host/src/adapters/outbound.ts';
import { Approver } from '../support/approver.ts';
import { FakeQwen } from '../support/fake-qwen.ts';
import { memoryGate } from '../support/memory-gate.ts';
import { freePort, Sayso } from '../support/sayso.ts';
import { addQwen } from '../support/speaker.ts';

let sayso;
afterEach(() => sayso?.remove());

async function hostAnd(tls, envOf) {
  sayso = await new Sayso().init();
  const qwen = await new FakeQwen(sayso.scratch, tls).listen();
  onTestFinished(() => qwen.close());
  const person = await Approver.unlock(await sayso.start({ env: envOf(qwen) }));
  const tested = async (setup) => {
    await addQwen(person, { endpoint: qwen.endpoint, ...setup });
    const [code] = await Promise.all([
      person.client.call('qwen.test', {}).then(
        () => 'works',
        ({ code }) => code,
      ),
      person.approveNext(),
    ]);
    return code;
  };
  return { qwen, tested };
}

/** A SOCKS5 proxy that records what it is asked for, and reaches only `port` on this machine. */
async function socksProxy(port) {
  const asked = [];
  const server = createServer(async (client) => {
    client.on('error', () => undefined);
    await once(client, 'data');
    client.write(Buffer.of(5, 0));
    const [request] = await once(client, 'data');
    asked.push(
      request[3] === 3
        ? `${request.subarray(5, -2)}:${request.readUint16BE(request.length - 2)}`
        : 'an address',
    );
    client.write(Buffer.of(5, port ? 0 : 4, 0, 1, 0, 0, 0, 0, 0, 0));
    if (port) client.pipe(connect(port, '127.0.0.1').on('error', () => undefined)).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { asked, url: `socks5://127.0.0.1:${server.address().port}` };
}

const LAX = {
  NODE_TLS_REJECT_UNAUTHORIZED: '0',
  NODE_OPTIONS: '--tls-min-v1.0 --tls-cipher-list=ALL:eNULL:@SECLEVEL=0',
};

test.each([
  ['an unknown certificate', {}, () => LAX],
  ['a certificate for another name', { name: 'other.invalid' }, (qwen) => ({ ...LAX, ...qwen.env })],
  [
    'no encryption',
    { maxVersion: 'TLSv1.2', ciphers: 'eNULL:@SECLEVEL=0' },
    (qwen) => ({ ...LAX, ...qwen.env }),
  ],
  [
    'TLS 1.1',
    { minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'ALL:@SECLEVEL=0' },
    (qwen) => ({ ...LAX, ...qwen.env }),
  ],
])('%s never sees the key, whatever the environment says', async (_name, tls, envOf) => {
  const { qwen, tested } = await hostAnd(tls, envOf);
  expect([await tested(), qwen.connections, qwen.visits]).toEqual(['provider_untrusted', 1, []]);
});

test('hybrid post-quantum key exchange is offered', async () => {
  const { tested } = await hostAnd(
    { ecdhCurve: 'X25519MLKEM768', minVersion: 'TLSv1.3' },
    (qwen) => qwen.env,
  );
  expect(await tested()).toBe('works');
});

test('a proxy is given the name, and when it fails nothing goes direct', async () => {
  const { qwen, tested } = await hostAnd({}, (qwen) => qwen.env);
  const { port } = new URL(qwen.endpoint);
  const [working, refusing] = [await socksProxy(Number(port)), await socksProxy()];
  expect([await tested({ proxy: working.url }), working.asked, qwen.connections]).toEqual([
    'works',
    [`localhost:${port}`],
    1,
  ]);
  expect([
    await tested({ proxy: refusing.url }),
    await tested({ proxy: `socks5h://localhost:${await freePort()}` }),
    qwen.connections,
  ]).toEqual(['proxy_failed', 'proxy_failed', 1]);
});

test('a name is looked up only with a Grant, never through a proxy, and never for plain text', async () => {
  const world = await memoryGate({ policy: {} });
  const lookup = vi.fn((_name, _options, done) => done(new Error('no resolver here')));
  const resolveKey = vi.fn(async () => Secret.random(8));
  const open = outbound(resolveKey, lookup);
  const attempt = async (destination) => {
    world.service.gate.startAfresh({ kind: 'local' });
    return world.approved(
      { kind: 'qwen_test', ...destination },
      { perform: ({ signal }, grant) => open(grant, signal) },
    );
  };
  await expect(open({}, new AbortController().signal)).rejects.toMatchObject({ code: 'forbidden' });
  expect(resolveKey).not.toHaveBeenCalled();

  const proxy = await socksProxy();
  expect(await attempt({ url: 'ws://provider.invalid/' })).toBe('forbidden');
  expect(await attempt({ url: 'wss://provider.invalid/', proxy: proxy.url })).toBe('proxy_failed');
  expect(await attempt({ url: `wss://localhost:${await freePort()}/` })).toBe('provider_unreachable');
  expect([proxy.asked, lookup.mock.calls]).toEqual([['provider.invalid:443'], []]);
  expect(await attempt({ url: 'wss://provider.invalid/' })).toBe('provider_unreachable');
  expect(lookup.mock.calls.map(([name]) => name)).toEqual(['provider.invalid']);
});
