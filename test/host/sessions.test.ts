import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { draftToBytes, CLOSE_LOCKED, CLOSE_REFUSED, MAX_NOTE_CHARACTERS } from '@sayso/protocol';
import { sealEnvelope } from '@sayso/crypto/envelope';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Client, draftOf, openSocket, post } from '../support/client.ts';
import { filesHolding } from '../support/files.ts';
import { PASSPHRASE, Sayso } from '../support/sayso.ts';

let sayso;
beforeEach(async () => {
  sayso = await (await new Sayso().init()).start();
});
afterEach(() => sayso.remove());

const texts = async (client) =>
  (await client.call('notes.list', { limit: 200 })).notes.map(({ preview }) => preview);
/** The check is refused for as long as the host holds the vault open. */
const isUnlocked = async () =>
  (await sayso.run(['vault', 'check'], PASSPHRASE)).stderr.includes('has this vault open');

async function closeCodeAfter(...messages) {
  const socket = await openSocket(sayso);
  for (const message of messages) socket.send(JSON.stringify(message));
  return (await once(socket, 'close'))[0];
}

test('every acknowledged save survives kill -9, and no text reaches a file or the log', async () => {
  const acknowledged = [];
  for (const round of [1, 2, 3]) {
    const client = await Client.unlock(sayso);
    expect(await texts(client)).toEqual(expect.arrayContaining(acknowledged));
    const save = (text) => client.call('notes.save', draftOf(text)).then(() => acknowledged.push(text));
    await save(`marigold ${round}`);
    const saves = Array.from({ length: 20 }, (_, index) => save(`marigold ${round}.${index}`));
    const settled = Promise.allSettled(saves);
    await saves[round * 3];
    await sayso.stop('SIGKILL');
    await settled;
    await sayso.start();
  }
  expect(await texts(await Client.unlock(sayso))).toEqual(expect.arrayContaining(acknowledged));
  expect([filesHolding(sayso.scratch, 'marigold'), sayso.log.includes('marigold')]).toEqual([[], false]);
});

test('locking ends every session, and their tokens stay dead after the next unlock', async () => {
  const clients = [await Client.unlock(sayso), await Client.unlock(sayso)];
  const unattached = JSON.parse((await post(sayso, '/vault/unlock', { passphrase: PASSPHRASE })).body);
  await post(sayso, '/vault/lock', {});
  expect(await Promise.all(clients.map(({ closed }) => closed))).toEqual([CLOSE_LOCKED, CLOSE_LOCKED]);
  expect(await isUnlocked()).toBe(false);
  await Client.unlock(sayso);
  expect(await closeCodeAfter({ token: unattached.token })).toBe(CLOSE_REFUSED);
});

test('the host locks when the last page is gone, keeping its last checkpoint', async () => {
  const [first, second] = [await Client.unlock(sayso), await Client.unlock(sayso)];
  first.socket.close();
  expect(await isUnlocked()).toBe(true);
  second.call('drafts.keep', draftOf('last words')).catch(() => undefined);
  second.socket.close();
  expect(await isUnlocked()).toBe(false);
  expect(await (await Client.unlock(sayso)).call('drafts.list', {})).toMatchObject([{ text: 'last words' }]);
});

test('a lock that arrives during an unlock wins', async () => {
  const unlocking = post(sayso, '/vault/unlock', { passphrase: PASSPHRASE });
  let isDone = false;
  void unlocking.then(() => (isDone = true));
  while (!isDone) await post(sayso, '/vault/lock', {});
  expect(JSON.parse((await unlocking).body).code).toBe('locked');
  expect(await isUnlocked()).toBe(false);
});

test.runIf(process.platform === 'linux')('keys sit in locked memory', async () => {
  await Client.unlock(sayso);
  expect(readFileSync(`/proc/${sayso.host.pid}/status`, 'utf8')).toMatch(/VmLck:\s+[1-9]/);
});

test('a socket needs a token, and a token opens one socket', async () => {
  const client = await Client.unlock(sayso);
  expect(await closeCodeAfter({ sequence: 1, call: 'notes.list', input: { limit: 1 } })).toBe(CLOSE_REFUSED);
  expect(await closeCodeAfter({ token: '0'.repeat(64) })).toBe(CLOSE_REFUSED);
  expect(await closeCodeAfter({ token: client.unlocked.token })).toBe(CLOSE_REFUSED);
  expect(await texts(client)).toEqual([]);
});

test('invalid, oversized, replayed and out-of-order messages end the session and do nothing', async () => {
  const save = (sequence, input) => JSON.stringify({ sequence, call: 'notes.save', input });
  for (const message of [
    save(1, draftOf('replayed')),
    save(3, draftOf('skipped ahead')),
    save(2, { ...draftOf('extra'), extra: true }),
    save(2, draftOf('x'.repeat(MAX_NOTE_CHARACTERS + 1))),
    save(2, draftOf('x'.repeat(2_000_000))),
    Buffer.from(save(2, draftOf('binary'))),
    JSON.stringify({ sequence: 2, call: 'constructor', input: {} }),
    '{"marigold',
  ]) {
    const client = await Client.unlock(sayso);
    expect(await texts(client)).toEqual([]);
    client.socket.send(message);
    expect(await client.closed).not.toBe(CLOSE_LOCKED);
  }
  expect(sayso.log).not.toMatch(/marigold|Unexpected/);
});

test('wrong passphrases are slowed, the right one included', async () => {
  const attempt = (passphrase) => post(sayso, '/vault/unlock', { passphrase });
  for (let count = 0; count < 3; count++)
    expect(JSON.parse((await attempt('not this one')).body).code).toBe('wrong_passphrase');
  expect(await attempt(PASSPHRASE)).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.stringMatching(/^[12]$/) },
  });
});

test('a session can shorten the idle time, but needs the passphrase to lengthen it', async () => {
  const client = await Client.unlock(sayso);
  const set = (minutes, passphrase) => client.call('settings.setIdleMinutes', { minutes, passphrase });
  expect(client.unlocked.idleMinutes).toBe(5);
  await set(2);
  await expect(set(3)).rejects.toMatchObject({ code: 'forbidden' });
  await expect(set(3, 'not this one')).rejects.toMatchObject({ code: 'wrong_passphrase' });
  await set(30, PASSPHRASE);
  await sayso.stop();
  expect((await Client.unlock(await sayso.start())).unlocked.idleMinutes).toBe(30);
});

test('a passphrase change needs the old one, ends other sessions, and still opens text sealed before it', async () => {
  const [client, other] = [await Client.unlock(sayso), await Client.unlock(sayso)];
  const draft = draftOf('waiting in a browser');
  const envelope = Buffer.from(
    sealEnvelope(Buffer.from(client.unlocked.inboxKeys[0], 'hex'), draftToBytes(draft)),
  ).toString('hex');
  const change = (current, next) => client.call('vault.changePassphrase', { current, next });
  await expect(change('not this one', 'a new passphrase')).rejects.toMatchObject({
    code: 'wrong_passphrase',
  });
  await expect(change(PASSPHRASE, 'short')).rejects.toMatchObject({ code: 'short_passphrase' });
  await change(PASSPHRASE, 'a new passphrase');
  expect(await other.closed).toBe(CLOSE_LOCKED);
  await expect(Client.unlock(sayso)).rejects.toThrow('wrong_passphrase');
  const fresh = await Client.unlock(sayso, 'a new passphrase');
  expect(fresh.unlocked.inboxKeys[0]).not.toBe(client.unlocked.inboxKeys[0]);
  expect(await fresh.call('drafts.open', { bytes: Buffer.from(envelope, 'hex') })).toEqual(draft);
});

test("one window is not offered another's draft until that window is gone", async () => {
  const [writer, reader] = [await Client.unlock(sayso), await Client.unlock(sayso)];
  await writer.call('drafts.keep', draftOf('mine'));
  expect(await reader.call('drafts.list', {})).toEqual([]);
  writer.socket.close();
  await expect.poll(() => reader.call('drafts.list', {})).toMatchObject([{ text: 'mine' }]);
});
