import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { PRESENT, SoftwareKey, VERIFIED } from '../support/authenticator.ts';
import { Client, post } from '../support/client.ts';
import { PASSPHRASE, Sayso } from '../support/sayso.ts';

const sayso = new Sayso();
const mark = join(sayso.scratch, 'ran');
let person;

beforeAll(async () => {
  person = await Approver.unlock(await (await sayso.init()).start());
});
afterEach(() => rmSync(mark, { force: true }));
afterAll(() => sayso.remove());

const runs = () => (existsSync(mark) ? readFileSync(mark, 'utf8').length : 0);
const codeOf = ({ body }) => JSON.parse(body).code;
const writeConfig = (text) => writeFileSync(join(sayso.folder, 'config.toml'), text);

async function ask() {
  const finished = sayso.run(['run', '--', 'sh', '-c', `printf x >> '${mark}'`]);
  return { card: await person.nextCard(), finished };
}

async function expectDenied({ finished }, answer, code = 'bad_assertion') {
  expect(codeOf(await answer)).toBe(code);
  expect([(await finished).code, runs()]).toEqual([1, 0]);
}

test('the control: the person’s own assertion runs it', async () => {
  const { card, finished } = await ask();
  expect(runs()).toBe(0);
  expect((await person.answer(card, person.key.sign(card, person.session))).status).toBe(200);
  expect([(await finished).code, runs()]).toEqual([0, 1]);
});

// In each of these the forger has every header right, the session's token, and sight of the card.
const genuine = (card, tweaks) => person.key.sign(card, person.session, tweaks);
test.each([
  ['its own software key', (card) => new SoftwareKey(sayso.origin).sign(card, person.session)],
  [
    'its own key under the enrolled id',
    (card) =>
      Object.assign(new SoftwareKey(sayso.origin), { id: person.key.id, counter: 1e6 }).sign(
        card,
        person.session,
      ),
  ],
  ['an assertion over its own challenge', () => person.key.signChallenge(randomBytes(32))],
  [
    'an assertion for another action',
    (card) => genuine({ ...card, action: { ...card.action, argv: ['true'] } }),
  ],
  ['an assertion for another session', (card) => person.key.sign(card, '0'.repeat(64))],
  ['an assertion with a later expiry', (card) => genuine({ ...card, expiresAt: card.expiresAt + 1 })],
  [
    'an assertion made on another port',
    (card) => genuine(card, { origin: `http://localhost:${sayso.port + 1}` }),
  ],
  ['an assertion for another RP ID', (card) => genuine(card, { rpId: 'a.localhost' })],
  ['an assertion made in a frame', (card) => genuine(card, { clientData: { crossOrigin: true } })],
  ['a registration’s signature', (card) => genuine(card, { clientData: { type: 'webauthn.create' } })],
  ['no user verification', (card) => genuine(card, { flags: PRESENT })],
  ['no user presence', (card) => genuine(card, { flags: VERIFIED })],
  ['a counter that has gone back', (card) => genuine(card, { counter: 1 })],
  ['a counter of zero from a key that counts', (card) => genuine(card, { counter: 0 })],
  [
    'garbage',
    (card) => ({
      ...genuine(card),
      response: { clientDataJSON: 'AAAA', authenticatorData: '', signature: '' },
    }),
  ],
])('%s runs nothing, and uses up the challenge', async (_name, forge) => {
  const request = await ask();
  await expectDenied(request, person.answer(request.card, forge(request.card)));
  await expectDenied(request, person.answer(request.card, genuine(request.card)), 'not_found');
});

test('headers, or a token, or even a true assertion without its session, are not enough', async () => {
  const request = await ask();
  const path = `/approvals/${request.card.id}`;
  const authorization = `Bearer ${person.client.unlocked.token}`;
  const assertion = genuine(request.card);
  const answers = [
    await post(sayso, path, { approved: true }),
    await post(sayso, path, {}, { authorization }),
    await post(sayso, path, { passphrase: PASSPHRASE }, { authorization }),
    await post(
      sayso,
      path,
      { assertion: { ...assertion, clientExtensionResults: { prf: { results: {} } } } },
      { authorization },
    ),
    await post(sayso, path, { assertion }),
    await post(sayso, path, { assertion }, { authorization, origin: `http://localhost:${sayso.port + 1}` }),
  ];
  expect(answers.map(({ status }) => status)).toEqual([400, 400, 400, 400, 401, 403]);
  await person.client.call('gate.deny', { ids: [request.card.id] });
  expect([await request.finished, runs()]).toEqual([
    { code: 1, stdout: '', stderr: 'Denied in Sayso.\n' },
    0,
  ]);
});

test('sent twice at once it runs once, and replayed for the same command it runs no more', async () => {
  const first = await ask();
  const assertion = genuine(first.card, { counter: (person.key.counter += 10) });
  const answers = await Promise.all([
    person.answer(first.card, assertion),
    person.answer(first.card, assertion),
  ]);
  await first.finished;
  expect([answers.map(({ status }) => status).sort(), runs()]).toEqual([[200, 404], 1]);
  rmSync(mark);
  const second = await ask();
  expect(second.card.action).toEqual(first.card.action);
  await expectDenied(second, person.answer(second.card, assertion));
  const third = await ask();
  await expectDenied(third, person.answer(third.card, genuine({ ...third.card, nonce: first.card.nonce })));
});

test('a whole stolen session can neither enrol, remove, reset nor loosen', async () => {
  const forged = new SoftwareKey(sayso.origin);
  const before = await person.client.call('gate.settings', {});
  for (const attempt of [
    () => person.enrol(forged),
    () => person.enrol(forged, PASSPHRASE),
    () => person.client.call('passkeys.remove', { fingerprint: before.passkeys[0].fingerprint }),
    () => person.client.call('gate.changePolicy', { approvalSeconds: 600 }),
  ]) {
    const refused = expect(attempt()).rejects.toMatchObject({ code: 'bad_assertion' });
    const card = await person.nextCard();
    await person.answer(card, forged.sign(card, person.session));
    await refused;
  }
  await expect(person.client.call('passkeys.reset', { passphrase: 'a guess' })).rejects.toMatchObject({
    code: 'wrong_passphrase',
  });
  expect(await person.client.call('gate.settings', {})).toEqual(before);
});

test('a passkey that has been removed approves nothing, not even a card from before', async () => {
  const spare = new SoftwareKey(sayso.origin);
  await Promise.all([person.enrol(spare), person.approveNext()]);
  const request = await ask();
  const { passkeys } = await person.client.call('gate.settings', {});
  await Promise.all([
    person.client.call('passkeys.remove', { fingerprint: passkeys[1].fingerprint }),
    person.approveNext(),
  ]);
  await expectDenied(request, person.answer(request.card, spare.sign(request.card, person.session)));
});

test('after a lock, neither the old session nor the next one can approve it', async () => {
  const request = await ask();
  await post(sayso, '/vault/lock', {});
  await expectDenied(request, person.answer(request.card, genuine(request.card)), 'locked');
  expect((await request.finished).stderr).toMatch(/locked/);
  person = await Approver.unlock(sayso, person.key);
  await expectDenied(request, person.answer(request.card, genuine(request.card)), 'not_found');
});

test('config.toml can tighten but not loosen, and a late assertion runs nothing', async () => {
  const settings = () => person.client.call('gate.settings', {});
  writeConfig(
    '[sentinel]\napproval_timeout_seconds = 5\nrate_limit_per_minute = 6000\n[audit]\nretention_days = 1\n',
  );
  expect(await settings()).toMatchObject({
    policy: { approvalSeconds: 5, asksPerMinute: 60, activityDays: 90 },
    proposed: [{ name: 'asksPerMinute' }, { name: 'activityDays' }],
  });
  const request = await ask();
  expect((await request.finished).stderr).toMatch(/in time/);
  await expectDenied(request, person.answer(request.card, genuine(request.card)), 'not_found');

  writeConfig('[sentinel]\nauto_approve = true\n');
  expect((await settings()).configProblem).toMatch(/line 2: "sentinel.auto_approve" is not a setting/);
  writeConfig('[sentinel]\napproval_timeout_seconds = 600\n');
  await sayso.stop();
  person = await Approver.unlock(await sayso.start(), person.key);
  expect((await settings()).policy.approvalSeconds).toBe(5);
  await Promise.all([
    person.client.call('gate.changePolicy', { approvalSeconds: 600 }),
    person.approveNext(),
  ]);
  expect(await settings()).toMatchObject({ policy: { approvalSeconds: 600 }, proposed: [] });
});

test('the first passkey needs the passphrase, the host’s challenge and a verified user', async () => {
  await person.client.call('passkeys.reset', { passphrase: PASSPHRASE });
  const client = await Client.unlock(sayso);
  const forged = new SoftwareKey(sayso.origin);
  const finish = (registration) => client.call('passkeys.finish', { name: 'Key', registration });
  await expect(client.call('passkeys.begin', {})).rejects.toMatchObject({ code: 'forbidden' });
  await expect(client.call('passkeys.begin', { passphrase: 'a guess' })).rejects.toMatchObject({
    code: 'wrong_passphrase',
  });
  await expect(finish(forged.register('AAAA'))).rejects.toMatchObject({ code: 'bad_assertion' });
  for (const tweaks of [
    { flags: PRESENT },
    { clientData: { challenge: 'AAAA' } },
    { origin: 'http://localhost:1' },
    { clientData: { crossOrigin: true } },
  ]) {
    const { challenge } = await client.call('passkeys.begin', { passphrase: PASSPHRASE });
    await expect(finish(forged.register(challenge, tweaks))).rejects.toMatchObject({ code: 'bad_assertion' });
    await expect(finish(forged.register(challenge))).rejects.toMatchObject({ code: 'bad_assertion' });
  }
  expect(await sayso.run(['run', '--', 'true'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no passkey/),
  });
  expect(sayso.log).not.toContain('Unexpected');
});
