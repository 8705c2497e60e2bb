import { randomBytes } from 'node:crypto';
import { EventEmitter, on } from 'node:events';
import { publicKeyOf } from '@sayso/crypto/envelope';
import { keyFromPrf } from '@sayso/crypto/passkey-key';
import { bind, QwenService, runQwenTurn } from '@sayso/voice/qwen/index';
import { describe, expect, test, vi } from 'vitest';
import { SoftwareKey } from '../support/authenticator.ts';
import { API_KEY } from '../support/fake-qwen.ts';
import { memoryGate, SITE } from '../support/memory-gate.ts';
import { contentsOf } from '../support/memory-vault.ts';
import { chunk } from '../support/speaker.ts';

const turn = 'a'.repeat(24);
const settle = () => new Promise((resolve) => setTimeout(resolve, 20));
const codeOf = (promise) =>
  promise.then(
    () => 'done',
    (error) => error.code,
  );

/** The real gate, credentials and turn. The provider is an emitter, so that the test controls every frame. */
async function setUp({ hasPrf = false } = {}) {
  const world = await memoryGate();
  if (hasPrf) world.key.prfSecret = randomBytes(32);
  const provider = Object.assign(new EventEmitter(), { keys: [], sent: [], isReady: true });
  const say = (type, fields) => provider.emit('frame', JSON.stringify({ type, ...fields }));
  async function connect(grant, signal) {
    const key = await world.service.credentials.resolve(grant);
    provider.keys.push(key.expose((bytes) => Buffer.from(bytes).toString()));
    provider.signal = signal;
    const frames = on(provider, 'frame', { signal });
    if (provider.isReady)
      for (const type of ['session.created', 'session.updated']) say(type, { session: {} });
    return {
      frames: (async function* () {
        for await (const [frame] of frames) yield frame;
      })(),
      send: async (frame) => void provider.sent.push(JSON.parse(frame).type),
    };
  }
  const live = { session: {}, membership: {} };
  const news = [];
  const directory = { session: () => live.session, membership: () => live.membership };
  const page = {
    ...world.page,
    bindTurn: () => bind(directory, 'one id', 'notebook'),
    send: (event) => news.push(event.news),
  };
  const qwen = new QwenService(world.service, connect, world.clock, () => undefined).handlersFor(page);

  async function nextCard() {
    await expect.poll(() => world.service.gate.pending().length, { interval: 1 }).toBe(1);
    return world.service.gate.pending()[0];
  }
  async function sign(key = world.key, prf = undefined) {
    const card = await nextCard();
    prf ??= key.prf((await world.calls['gate.settings']({})).prfSalt);
    await world.service.gate.approve(card.id, page.binding, { assertion: key.sign(card, page.binding), prf });
  }
  const signed = async (work, ...how) => (await Promise.all([codeOf(work), sign(...how)]))[0];
  const addKey = (key) => signed(qwen['qwen.add']({ key: API_KEY, endpoint: 'ws://localhost:1' }), key);
  await addKey();

  async function enrol({ hasPrf, tellsAtOnce = true }, approver = world.key) {
    const key = Object.assign(new SoftwareKey(SITE.origin), {
      prfSecret: hasPrf ? randomBytes(32) : undefined,
    });
    const { challenge, prfSalt } = await world.calls['passkeys.begin']({});
    const output = tellsAtOnce && key.prf(prfSalt);
    const prfPublicKey = output
      ? Buffer.from(
          publicKeyOf(keyFromPrf(Buffer.from(output, 'hex'), Buffer.from(prfSalt, 'hex'))),
        ).toString('hex')
      : undefined;
    await signed(
      world.calls['passkeys.finish']({
        name: 'Another',
        registration: key.register(challenge),
        prfPublicKey,
      }),
      approver,
    );
    return key;
  }
  const openers = async () => (await qwen['qwen.settings']({})).provider.sealedTo?.length;
  const stored = async () => JSON.stringify(await contentsOf(world.vault, ''));
  const tested = (...how) => signed(qwen['qwen.test']({}), ...how);
  return {
    world,
    provider,
    say,
    live,
    news,
    qwen,
    nextCard,
    sign,
    signed,
    addKey,
    enrol,
    openers,
    stored,
    tested,
  };
}

test('the key is not read before consent, nor after a denial, an expiry or a replay', async () => {
  const { world, qwen, provider, nextCard, sign } = await setUp();
  const reads = [vi.spyOn(world.vault.store, 'get'), vi.spyOn(world.vault.store, 'list')];
  const keyReads = () =>
    reads
      .flatMap(({ mock }) => mock.calls)
      .filter(([asked]) => 'credential/secret/qwen'.startsWith(asked.prefix ?? asked)).length;
  let earlier;
  for (const [refuse, code] of [
    [(card) => world.service.gate.deny((earlier = card).id), 'denied'],
    [() => world.clock.advance(60_000), 'timed_out'],
    [(card) => world.approve({ ...earlier, id: card.id }).catch(() => undefined), 'bad_assertion'],
  ]) {
    const asked = codeOf(qwen['qwen.ask']({ turn }));
    await refuse(await nextCard());
    expect(await asked).toBe(code);
  }
  await qwen['qwen.settings']({});
  expect([keyReads(), provider.keys]).toEqual([0, []]);
  await Promise.all([qwen['qwen.test']({}), sign()]);
  expect([keyReads(), provider.keys]).toEqual([1, [API_KEY]]);
});

test('the turn cannot be run without a Grant', async () => {
  const connect = vi.fn();
  await expect(runQwenTurn({}, { connect })).rejects.toMatchObject({ code: 'forbidden' });
  expect(connect).not.toHaveBeenCalled();
});

test.each(['wss://localhost:1/', 'ws://localhost:2/', 'ws://127.0.0.1:1/'])(
  'a key bound to ws://localhost:1 is not given for %s',
  async (url) => {
    const { world, qwen } = await setUp();
    const { settings } = (await qwen['qwen.settings']({})).provider;
    const perform = (_granted, grant) => world.service.credentials.resolve(grant).then(() => ({}));
    const resolve = (url) => world.approved({ kind: 'qwen_test', ...settings, url }, { perform });
    expect([await resolve(settings.url), await resolve(url)]).toEqual(['done', 'changed']);
  },
);

describe.each(['session', 'membership'])('a replacement %s with the same id', (part) => {
  async function listening() {
    const setting = await setUp();
    const result = codeOf(setting.qwen['qwen.ask']({ turn }));
    await setting.sign();
    await expect.poll(() => setting.news).toContain('listening');
    return { ...setting, result };
  }

  test('can send no chunk', async () => {
    const { qwen, live, provider, result } = await listening();
    live[part] = {};
    await expect(qwen['qwen.audio']({ turn, index: 0, pcm: chunk(0) })).rejects.toMatchObject({
      code: 'revoked',
    });
    expect([await result, provider.sent, provider.signal.aborted]).toEqual([
      'revoked',
      ['session.update'],
      true,
    ]);
  });

  test('hears nothing', async () => {
    const { live, say, news, result } = await listening();
    live[part] = {};
    say('conversation.item.input_audio_transcription.delta', { stash: 'private' });
    expect([await result, news]).toEqual(['revoked', ['approved', 'listening']]);
  });

  test('that came while the card waited gets no connection', async () => {
    const { qwen, live, provider, nextCard, signed } = await setUp();
    const asked = qwen['qwen.ask']({ turn });
    await nextCard();
    live[part] = {};
    expect([await signed(asked), provider.keys]).toEqual(['revoked', []]);
  });
});

test.each([
  [0, 20, 'provider_slow'],
  [1, 10, 'provider_slow'],
  [2, 55, 'provider_slow'],
  [3, 10, 'provider_slow'],
  [4, 80, 'provider_slow'],
  [5, 5, 'done'],
])('after %i steps, %i s of silence ends the turn as %s, leaving no timer', async (count, seconds, code) => {
  const { world, qwen, provider, say, sign } = await setUp();
  provider.isReady = false;
  const result = codeOf(qwen['qwen.ask']({ turn }));
  await sign();
  await expect.poll(() => provider.signal).toBeDefined();
  const steps = [
    () => say('session.created'),
    () => say('session.updated', { session: {} }),
    async () => {
      for (let index = 0; index < 5; index++) await qwen['qwen.audio']({ turn, index, pcm: chunk(index) });
      await qwen['qwen.commit']({ turn });
    },
    () => say('input_audio_buffer.committed'),
    () => say('response.done', { response: { status: 'completed' } }),
  ];
  for (const step of steps.slice(0, count)) await Promise.resolve(step()).then(settle);
  world.clock.advance(seconds * 1000 - 1);
  expect(provider.signal.aborted).toBe(false);
  world.clock.advance(1);
  expect([await result, provider.signal.aborted, world.clock.timers.size]).toEqual([code, true, 0]);
});

describe('with PRF', () => {
  test('an unlocked store holds neither the key nor the output, and only the right output opens it', async () => {
    const { world, provider, stored, tested, openers } = await setUp({ hasPrf: true });
    expect([await tested(world.key, '0'.repeat(64)), provider.keys]).toEqual(['key_closed', []]);
    expect([await tested(), provider.keys, await openers()]).toEqual(['done', [API_KEY], 1]);
    const output = world.key.prf((await world.calls['gate.settings']({})).prfSalt);
    expect(await stored()).not.toMatch(
      new RegExp([API_KEY, Buffer.from(API_KEY).toString('hex'), output].join('|')),
    );
  });

  test('a key is not accepted from a passkey that would never open it', async () => {
    const { world, addKey } = await setUp({ hasPrf: true });
    for (const prfSecret of [undefined, randomBytes(32)]) {
      world.key.prfSecret = prfSecret;
      expect(await addKey()).toBe('prf_changed');
    }
  });

  test('a key that had only the vault is sealed to the first such passkey, and others then say that they cannot open it', async () => {
    const { enrol, openers, stored, tested } = await setUp();
    expect([await openers(), await stored()]).toEqual([undefined, expect.stringContaining(API_KEY)]);
    const withPrf = await enrol({ hasPrf: true });
    expect([await openers(), await stored()]).toEqual([1, expect.not.stringContaining(API_KEY)]);
    expect([await tested(), await tested(withPrf)]).toEqual(['key_closed', 'done']);
  });

  test('a new passkey is given the key at once, or after its first use if it tells its half late', async () => {
    const { enrol, openers, tested } = await setUp({ hasPrf: true });
    expect([await tested(await enrol({ hasPrf: true })), await openers()]).toEqual(['done', 2]);
    const late = await enrol({ hasPrf: true, tellsAtOnce: false });
    expect([await tested(late), await tested(), await tested(late), await openers()]).toEqual([
      'key_closed',
      'done',
      'done',
      3,
    ]);
  });

  test('removing the only passkey that can open it closes the key, which can be entered again', async () => {
    const { world, enrol, signed, addKey, openers, tested } = await setUp({ hasPrf: true });
    const plain = await enrol({ hasPrf: false });
    await signed(world.calls['passkeys.remove']((await world.calls['gate.settings']({})).passkeys[0]), plain);
    expect([await openers(), await tested(plain)]).toEqual([0, 'key_closed']);
    await addKey(plain);
    expect([await openers(), await tested(plain)]).toEqual([undefined, 'done']);
  });
});
