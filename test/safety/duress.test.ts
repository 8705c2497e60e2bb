import { typedPassphrase } from '@sayso/crypto';
import { MemoryFile } from '@sayso/crypto/memory-storage';
import { expect, test } from 'vitest';
import { Approver } from '../support/approver.ts';
import { SoftwareKey } from '../support/authenticator.ts';
import { Client, draftOf, post } from '../support/client.ts';
import { changedBlocks } from '../support/files.ts';
import { filesOf, fresh, isSame, SECOND, withNote } from '../support/fresh.ts';
import { contentsOf, copyOf, homeOf, newHome, put, unlock } from '../support/memory-vault.ts';
import { departuresFromRandom } from '../support/randomness.ts';
import { PASSPHRASE } from '../support/sayso.ts';

function expectOnlyRegionChanged(before, after, region) {
  expect(after.vault).toHaveLength(131_152);
  expect(after.store).toHaveLength(before.store.length);
  const own = [16_384, 49_152].map((offset) => offset + region * 65_536);
  expect(changedBlocks(before.vault, after.vault).filter((at) => !own.includes(at))).toEqual([]);
  expect(after.vault.subarray(131_072)).toEqual(before.vault.subarray(131_072));
  expect(new Set(changedBlocks(before.store, after.store).map((at) => (at / 4096) % 2))).toEqual(
    new Set([region]),
  );
}

test('the decoy is a whole vault with the same passkey, and neither vault touches or shows the other', async () => {
  const sayso = await (await fresh().init()).start();
  const real = await Approver.unlock(sayso);
  await Promise.all([real.enrol(new SoftwareKey(sayso.origin)), real.approveNext()]);
  await real.client.call('notes.save', draftOf('What really happened'));
  const { passkeys } = await real.client.call('gate.settings', {});
  const realSlot = real.client.unlocked.slot;

  const before = filesOf(sayso);
  const startedAt = Date.now();
  await real.client.call('vault.setUpOther', {
    current: PASSPHRASE,
    next: SECOND,
    notes: ['Eggs', ' ', 'Call the plumber'],
  });
  const decoy = await Approver.unlock(sayso, real.key, SECOND);
  expect(Object.keys(decoy.client.unlocked)).toEqual(Object.keys(real.client.unlocked));
  expect(await decoy.client.texts()).toEqual(['Eggs', 'Call the plumber']);
  const copied = (await decoy.client.call('gate.settings', {})).passkeys;
  expect(copied.map(({ fingerprint }) => fingerprint)).toEqual(
    passkeys.map(({ fingerprint }) => fingerprint),
  );
  expect(copied.every(({ createdAt, lastUsedAt }) => createdAt >= startedAt && !lastUsedAt)).toBe(true);
  const activity = await decoy.client.call('activity.list', { limit: 10 });
  expect(activity.isIntact).toBe(true);
  expect(activity.items.map(({ event }) => event)).toEqual(['details_erased', 'done', 'first_passkey']);

  const [ran] = await Promise.all([sayso.run(['run', '--', 'echo', 'hello']), decoy.approveNext()]);
  expect(ran.stdout).toBe('hello\n');
  await decoy.client.call('vault.changePassphrase', { current: SECOND, next: `${SECOND} again` });
  await decoy.client.lock();
  const between = filesOf(sayso);
  expectOnlyRegionChanged(before, between, 1 - realSlot);

  const again = await Client.unlock(sayso);
  await again.call('notes.save', draftOf('More'));
  expect(await again.texts()).toEqual(['More', 'What really happened']);
  await again.lock();
  expectOnlyRegionChanged(between, filesOf(sayso), realSlot);
  for (const bytes of Object.values(filesOf(sayso)))
    expect(Math.max(...Object.values(departuresFromRandom(bytes)))).toBeLessThan(6);
  expect(sayso.log.trim().split('\n')).toHaveLength(2);
});

test('equal passphrases are refused, at set-up and later, and set-up needs this vault’s passphrase', async () => {
  const { sayso, client } = await withNote();
  const setUp = (current, next) => client.call('vault.setUpOther', { current, next, notes: [] });
  await setUp(PASSPHRASE, SECOND);
  const before = filesOf(sayso);
  await expect(setUp(PASSPHRASE, PASSPHRASE.replace('p', 'ｐ'))).rejects.toMatchObject({
    code: 'passphrase_taken',
  });
  await expect(setUp(SECOND, 'a third passphrase')).rejects.toMatchObject({ code: 'wrong_passphrase' });
  await expect(
    client.call('vault.changePassphrase', { current: PASSPHRASE, next: SECOND }),
  ).rejects.toMatchObject({ code: 'passphrase_taken' });
  expect(isSame(before, filesOf(sayso))).toBe(true);
});

test('the command says the same from either vault, and replaces the other one', async () => {
  const sayso = await fresh().init();
  const fromReal = await sayso.run(['vault', 'duress-setup'], `${PASSPHRASE}\n${SECOND}\n`);
  const fromDecoy = await sayso.run(['vault', 'duress-setup'], `${SECOND}\r\na third passphrase\r\n`);
  expect(fromReal).toMatchObject({ code: 0, stderr: expect.stringContaining('destroys') });
  expect(fromDecoy).toEqual(fromReal);
  await sayso.start();
  expect((await post(sayso, '/vault/unlock', { passphrase: PASSPHRASE })).status).toBe(401);
  expect(await (await Client.unlock(sayso, 'a third passphrase')).texts()).toEqual([]);
});

test('real, decoy and wrong passphrases each cost one derivation and the same four tries', async () => {
  const home = await newHome();
  await (await unlock(home)).replaceOther(typedPassphrase(SECOND), async () => undefined);
  for (const passphrase of ['first passphrase', SECOND, 'not either of them']) {
    const work = [];
    const primitives = {
      ...home.primitives,
      stretch: (...args) => (work.push('stretch'), home.primitives.stretch(...args)),
      decrypt: (...args) => (work.push(new TextDecoder().decode(args[2])), home.primitives.decrypt(...args)),
    };
    await unlock({ ...home, primitives }, passphrase).catch(() => undefined);
    expect(work.filter((step) => !step.includes('store'))).toEqual([
      'stretch',
      ...[16_384, 49_152, 81_920, 114_688].map((at) => `sayso vault ${at}`),
    ]);
  }
});

test('set-up cut short at any write leaves this vault whole, and the other old, new or absent', async () => {
  const start = await newHome();
  const first = await unlock(start);
  await first.store.commit([put('k', 'real')]);
  await first.replaceOther(typedPassphrase('the old decoy'), (store) => store.commit([put('k', 'old')]));
  const seen = new Set();
  for (let writes = 0, isDone = false; !isDone; writes++) {
    const home = copyOf(start);
    let left = writes;
    const failing = (file) =>
      Object.assign(new MemoryFile(file.bytes), {
        write: (...args) => (left-- > 0 ? file.write(...args) : Promise.reject(new Error('killed'))),
      });
    const vault = await unlock(homeOf(failing(home.files.vault), failing(home.files.store)));
    isDone = await vault
      .replaceOther(typedPassphrase(SECOND), (store) => store.commit([put('k', 'new')]))
      .then(
        () => true,
        () => false,
      );
    const opened = async (passphrase) =>
      unlock(home, passphrase).then(
        async (each) => (await contentsOf(each)).k,
        (error) => (error.code === 'wrong_passphrase' ? '-' : error.code),
      );
    seen.add(
      [await opened('first passphrase'), await opened('the old decoy'), await opened(SECOND)].join(' '),
    );
  }
  expect([...seen]).toEqual(['real old -', 'real - -', 'real - new']);
});
