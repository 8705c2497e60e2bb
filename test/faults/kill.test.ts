// Real files and a real SIGKILL. SHA-256 stands in for Argon2id, and the writer is the storage code without the host.
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { createVault, derivePassphraseKey, typedPassphrase } from '@sayso/crypto';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { FileStorage } from '../../apps/host/src/adapters/file-storage.ts';
import { changedBlocks } from '../support/files.ts';
import { filesOf, fresh, SECOND } from '../support/fresh.ts';
import { contentsOf, put, quickPrimitives, unlock } from '../support/memory-vault.ts';
import { finished, PASSPHRASE } from '../support/sayso.ts';
import { everyPlaintext, readKeys } from '../support/second-reader.ts';
import { Dice, PATIENCE, rounds } from './dice.ts';

const KINDS = ['save', 'erasure', 'passphrase', 'growth'];
const EXTENT_BYTES = 2 ** 25;
const REGION_BYTES = 65_576;
const KEYS = Array.from({ length: 16 }, (_, index) => `k${index}`);
const dice = new Dice('kill');

/** Bundled, because compiling it at every start would take longer than the round. */
async function bundleWriter(folder) {
  const file = join(folder, 'writer.mjs');
  const { resolve } = createRequire(new URL('../../apps/host/package.json', import.meta.url));
  const isNative = (id) => ['sodium-native', 'fs-native-extensions'].includes(id);
  const resolveId = (id) => (isNative(id) ? { id: pathToFileURL(resolve(id)).href, external: true } : null);
  await build({
    input: fileURLToPath(new URL('writer.ts', import.meta.url)),
    platform: 'node',
    plugins: [{ name: 'native', resolveId }],
    output: { file, codeSplitting: false },
  });
  return file;
}

function stepsFor(kind, round) {
  const step = (each, key, index) => ({
    kind: each,
    key,
    word: `<word ${round}.${index}>`,
    times: 1 + dice.below(800),
  });
  const saves = KEYS.map((_, index) => step('save', dice.pick(KEYS), index));
  if (kind === 'growth') return [saves[0], { kind }];
  return kind === 'save' ? saves : [saves[0], ...KEYS.map((key, index) => step(kind, key, 100 + index))];
}

function stateAfter(before, steps) {
  const state = structuredClone(before);
  for (const { kind, key, word, times } of steps) {
    if (kind === 'save') state.contents[key] = word.repeat(times);
    if (kind === 'erasure') Reflect.deleteProperty(state.contents, key);
    if (kind === 'passphrase') state.passphrase = word;
  }
  return state;
}

/** Kills at a random moment after the first step, and returns how many steps had been acknowledged. */
async function killDuring(writer, job, withinMs) {
  const child = spawn(process.execPath, [writer]);
  child.stdin.end(JSON.stringify(job));
  const delay = dice.below(withinMs);
  let dots = 0;
  let timer;
  child.stdout.on('data', (text) => {
    if ((dots += text.length) >= 2) timer ??= setTimeout(() => child.kill('SIGKILL'), delay);
  });
  expect(await finished(child)).toMatchObject({ code: null, stderr: '' });
  return dots - 1;
}

async function recover(home, passphrases) {
  for (const passphrase of passphrases) {
    const vault = await unlock(home, passphrase).catch((error) => {
      expect(error.code).toBe('wrong_passphrase');
    });
    if (!vault) continue;
    expect(await vault.health()).toMatchObject({ lostBlocks: 0 });
    const contents = await contentsOf(vault);
    await vault.close();
    return { passphrase, contents };
  }
  throw new Error('Neither passphrase opens the vault.');
}

test(
  'kill -9 loses no acknowledged step, revives nothing, and spares the other vault',
  PATIENCE,
  async () => {
    const sayso = fresh();
    const { folder } = sayso;
    const home = { storage: new FileStorage(folder), primitives: quickPrimitives };
    const writer = await bundleWriter(sayso.scratch);
    await createVault(home, typedPassphrase(PASSPHRASE));
    const first = await unlock(home, PASSPHRASE);
    await first.replaceOther(typedPassphrase(SECOND), (store) => store.commit([put('k', 'Eggs')]));
    await first.close();
    const original = filesOf(sayso);
    const otherRegion = ({ vault }) =>
      vault.subarray((1 - first.region) * REGION_BYTES).subarray(0, REGION_BYTES);

    let state = { passphrase: PASSPHRASE, contents: {} };
    const interrupted = {};
    for (let round = 0; round < rounds(8, 1000); round++) {
      const kind = KINDS[round % KINDS.length];
      const steps = stepsFor(kind, round);
      const job = { folder, passphrase: state.passphrase, steps };
      const done = await killDuring(writer, job, kind === 'growth' ? 60 : 20);
      const during = steps[done]?.kind ?? 'nothing';
      interrupted[during] = (interrupted[during] ?? 0) + 1;

      const allowed = [done, done + 1].map((count) => stateAfter(state, steps.slice(0, count)));
      const passphrases = allowed.map(({ passphrase }) => passphrase);
      state = await recover(home, dice.oneIn(2) ? passphrases : passphrases.toReversed());
      const where = `round ${round}, during ${during}`;
      expect(
        allowed.some((each) => isDeepStrictEqual(each, state)),
        where,
      ).toBe(true);

      const files = filesOf(sayso);
      const written = changedBlocks(original.store, files.store);
      expect(new Set(written.map((at) => (at / 4096) % 2)), where).toEqual(new Set([first.region]));
      expect(otherRegion(files).equals(otherRegion(original)), where).toBe(true);

      const key = await derivePassphraseKey(home, typedPassphrase(state.passphrase));
      const keys = key.expose((bytes) => readKeys(files.vault, bytes));
      key.dispose();
      const inUse = files.store.subarray(0, written.findLast((at) => at < EXTENT_BYTES / 2) + 4096);
      const wordsIn = (text) => new Set(text.match(/<word \d+\.\d+>/g));
      expect(wordsIn(everyPlaintext(inUse, keys).toString('latin1')), where).toEqual(
        wordsIn(Object.values(state.contents).join()),
      );
      // Nothing is stored in the new extent, so cutting it off lets a later round grow again.
      fs.truncateSync(join(folder, 'store'), EXTENT_BYTES);
    }
    expect(await recover(home, [SECOND])).toMatchObject({ contents: { k: 'Eggs' } });
    console.info('Kills, by what they interrupted:', interrupted);
  },
);
