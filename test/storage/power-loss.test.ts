import { derivePassphraseKey, typedPassphrase } from '@sayso/crypto';
import { MemoryFile } from '@sayso/crypto/memory-storage';

import { beforeAll, expect, test } from 'vitest';
import { contentsOf, copyOf, homeOf, newHome, put, unlock } from '../support/memory-vault.ts';
import { everyPlaintext, readKeys } from '../support/second-reader.ts';
import { Dice } from '../faults/dice.ts';

/** Loses power at a chosen step. Each sector written since the last flush then lands, or does not. */
class FailingFile extends MemoryFile {
  unflushed = [];

  constructor(bytes, power) {
    super(bytes.slice());
    this.durable = new MemoryFile(bytes.slice());
    this.power = power;
  }

  async write(offset, bytes) {
    this.power.step();
    this.unflushed.push([offset, bytes]);
    await super.write(offset, bytes);
  }

  async truncate(size) {
    this.power.step();
    await super.truncate(size);
  }

  async flush() {
    this.power.step();
    for (const [offset, bytes] of this.unflushed.splice(0)) await this.durable.write(offset, bytes);
  }

  afterPowerLoss(coins) {
    for (const [offset, bytes] of this.unflushed) {
      const fate = coins.below(3);
      const piece = bytes.length > 4096 ? 1024 * 1024 : 512;
      for (let at = 0; at < bytes.length; at += piece) {
        if (fate === 0 || (fate === 1 && coins.below(3) > 0))
          this.durable.write(offset + at, bytes.subarray(at, at + piece));
      }
    }
    return this.durable;
  }
}

/** Cuts the power at every step of `work` in turn, and hands each aftermath to `check`. */
async function atEveryStep(home, work, check) {
  const coins = new Dice('power loss');
  for (let cutAt = 0, wasAcknowledged = false; !wasAcknowledged; cutAt++) {
    let steps = 0;
    const power = {
      step() {
        if (steps++ >= cutAt) throw new Error('power lost');
      },
    };
    const [vault, store] = [home.files.vault, home.files.store].map(
      ({ bytes }) => new FailingFile(bytes, power),
    );
    wasAcknowledged = await work(await unlock(homeOf(vault, store))).then(
      () => true,
      (error) => (expect(error.message).toBe('power lost'), false),
    );
    await check(homeOf(vault.afterPowerLoss(coins), store.afterPowerLoss(coins)), wasAcknowledged);
  }
}

const before = { ka: 'gone soon '.repeat(500), kb: 'stays', kc: 'old' };
let home;

beforeAll(async () => {
  home = await newHome();
  await (await unlock(home)).store.commit(Object.entries(before).map(([key, text]) => put(key, text)));
});

test('a commit happens whole or not at all, and leaves nothing of the other state behind', async () => {
  const after = { kb: 'stays', kc: 'brand new '.repeat(500) };
  const outcomes = new Set();
  await atEveryStep(
    home,
    (vault) => vault.store.commit([{ key: 'ka' }, put('kc', after.kc)]),
    async (aftermath, wasAcknowledged) => {
      const vault = await unlock(aftermath);
      const contents = await contentsOf(vault);
      expect(wasAcknowledged ? [after] : [before, after]).toContainEqual(contents);
      expect(await vault.health()).toMatchObject({ lostBlocks: 0 });
      outcomes.add('ka' in contents);

      const key = await derivePassphraseKey(aftermath, typedPassphrase('first passphrase'));
      const keys = key.expose((bytes) => readKeys(aftermath.files.vault.bytes, bytes));
      const dug = everyPlaintext(aftermath.files.store.bytes.subarray(0, 100 * 8192), keys);
      expect([dug.includes('gone soon'), dug.includes('brand new')]).toEqual([
        'ka' in contents,
        !('ka' in contents),
      ]);
    },
  );
  expect(outcomes.size).toBe(2);
});

test('a passphrase change is finished or undone by the next unlock', async () => {
  const outcomes = new Set();
  await atEveryStep(
    home,
    (vault) => vault.changePassphrase(typedPassphrase('second passphrase')),
    async (aftermath, wasAcknowledged) => {
      const opened = [];
      for (const [passphrase, other] of [
        ['first passphrase', 'second passphrase'],
        ['second passphrase', 'first passphrase'],
      ]) {
        const attempt = copyOf(aftermath);
        const vault = await unlock(attempt, passphrase).catch(
          (error) => expect(error.code).toBe('wrong_passphrase') && undefined,
        );
        if (!vault) continue;
        opened.push(passphrase);
        expect(await contentsOf(vault)).toEqual(before);
        await vault.health();
        await expect(unlock(attempt, other)).rejects.toMatchObject({ code: 'wrong_passphrase' });
        const key = await derivePassphraseKey(attempt, typedPassphrase(passphrase));
        expect(key.expose((bytes) => readKeys(attempt.files.vault.bytes, bytes)).storeKeys.length).toBe(1);
        expect(await contentsOf(await unlock(attempt, passphrase))).toEqual(before);
      }
      expect(opened).not.toEqual([]);
      if (wasAcknowledged) expect(opened).toEqual(['second passphrase']);
      outcomes.add(opened.join());
    },
  );
  expect(outcomes.size).toBeGreaterThan(1);
});

test('interrupted growth loses nothing, and leaves no run of zeros to show which blocks are used', async () => {
  await atEveryStep(
    home,
    (vault) => vault.store.allowGrowth(),
    async (aftermath) => {
      const vault = await unlock(aftermath);
      await vault.store.allowGrowth();
      expect(await contentsOf(vault)).toEqual(before);
      const { buffer, length } = aftermath.files.store.bytes;
      expect([length, Buffer.from(buffer).includes(Buffer.alloc(64))]).toEqual([64 * 1024 * 1024, false]);
    },
  );
});
