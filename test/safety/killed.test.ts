// Kills each command before a step on the disk, and checks what is left. SAYSO_THOROUGH tries every step of the slow ones.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BACKUP, filesOf, fresh, isSame, SECOND } from '../support/fresh.ts';
import { PASSPHRASE, Sayso } from '../support/sayso.ts';

const LONG = { timeout: 900_000 };
const original = new Sayso();
const backup = join(original.scratch, 'backup.age');

beforeAll(async () => {
  await original.init();
  const copy = new Sayso();
  fs.cpSync(original.folder, copy.folder, { recursive: true });
  await copy.run(['travel', 'prepare', '--backup-to', backup], `${PASSPHRASE}\n${BACKUP}\n`);
  await copy.remove();
});
afterAll(() => original.remove());

const opens = async (sayso, passphrase) => (await sayso.run(['vault', 'check'], passphrase)).code === 0;
const has = (sayso, name) => fs.existsSync(join(sayso.folder, name));
const isIntact = (sayso) =>
  has(sayso, 'vault') && has(sayso, 'store') && isSame(filesOf(sayso), filesOf(original));
const saltOf = ({ folder }) => fs.readFileSync(join(folder, 'vault')).subarray(0, 16).toString('hex');
const isUnreadable = (sayso) => !has(sayso, 'vault') || saltOf(sayso) !== saltOf(original);

async function killAtSteps({ args, input = '', some, isEmpty = false }, check) {
  for (let step = 1; ; step++) {
    if (some && !process.env.SAYSO_THOROUGH && !some.includes(step)) {
      if (step > Math.max(...some)) return;
      continue;
    }
    const sayso = fresh();
    if (!isEmpty) fs.cpSync(original.folder, sayso.folder, { recursive: true });
    const env = {
      KILL_AT: String(step),
      NODE_OPTIONS: `--import=${new URL('../support/kill-at.js', import.meta.url)}`,
    };
    const { code } = await sayso.run(args(sayso), input, { env });
    if (code !== null) {
      expect([code, step > Math.max(5, ...(some ?? []))]).toEqual([0, true]);
      return;
    }
    await check(sayso, step);
    await sayso.remove();
  }
}

test('after its first write a wipe has left nothing readable, and a second one finishes it', LONG, () =>
  killAtSteps({ args: () => ['panic'] }, async (sayso, step) => {
    expect(isUnreadable(sayso)).toBe(step > 1);
    expect(has(sayso, 'vault') || !has(sayso, 'store') || has(sayso, 'vault.new')).toBe(true);
    expect((await sayso.run(['panic'])).code).toBe(0);
    expect(fs.readdirSync(sayso.folder)).toEqual([]);
  }),
);

test('duress set-up leaves the first vault whole, and the second whole or absent', LONG, () =>
  killAtSteps(
    { args: () => ['vault', 'duress-setup'], input: `${PASSPHRASE}\n${SECOND}\n`, some: [5, 9] },
    async (sayso) => {
      expect(await opens(sayso, PASSPHRASE)).toBe(true);
      const { stdout, stderr } = await sayso.run(['vault', 'repair'], SECOND);
      expect(stdout + stderr).toMatch(/can be used: 0 notes.*0 damaged|does not open this vault/);
    },
  ),
);

test('travel leaves the vault untouched, or else a backup that restores it', LONG, () => {
  const fileOf = (sayso) => join(sayso.scratch, 'b.age');
  const args = (sayso) => ['travel', 'prepare', '--backup-to', fileOf(sayso)];
  return killAtSteps({ args, input: `${PASSPHRASE}\n${BACKUP}\n`, some: [2, 8] }, async (sayso) => {
    if (!fs.existsSync(fileOf(sayso))) return expect(isIntact(sayso)).toBe(true);
    expect(isIntact(sayso) || isUnreadable(sayso)).toBe(true);
    const elsewhere = fresh();
    await elsewhere.run(['travel', 'restore', '--from', fileOf(sayso)], BACKUP);
    expect(isIntact(elsewhere)).toBe(true);
  });
});

test('a restore leaves a whole vault, or none and a way to try again', LONG, () => {
  const args = () => ['travel', 'restore', '--from', backup];
  return killAtSteps({ args, input: BACKUP, some: [4], isEmpty: true }, async (sayso) => {
    if (!has(sayso, 'vault')) expect((await sayso.run(args(), BACKUP)).code).toBe(0);
    expect(isIntact(sayso)).toBe(true);
  });
});
