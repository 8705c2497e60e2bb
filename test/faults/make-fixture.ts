// npx tsx test/faults/make-fixture.ts format-N
// Run once for each new format. It refuses to replace a fixture.
import assert from 'node:assert/strict';
import { createDecipheriv, hkdfSync, scryptSync } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '../support/client.ts';
import { changedBlocks } from '../support/files.ts';
import { PASSPHRASE, Sayso } from '../support/sayso.ts';
import { backupFrom, contentsSeenBy, sha256, storeFrom } from './fixture.ts';
import { furnish } from './furnish.ts';

const passphrases = {
  first: PASSPHRASE,
  second: 'quiet second wörds here',
  backup: 'söme backup words here',
};

/** Follows https://age-encryption.org/v1 as far as the payload key. */
function recipeOf(backup) {
  const lines = backup.toString('latin1', 0, 1024).split('\n', 4);
  const [, , salt, workFactor] = lines[1].split(' ');
  const start = lines.join('\n').length + 1 + 16;
  const open = (key, bytes) => createDecipheriv('chacha20-poly1305', key, Buffer.alloc(12)).update(bytes);
  const label = Buffer.concat([Buffer.from('age-encryption.org/v1/scrypt'), Buffer.from(salt, 'base64')]);
  const wrapKey = scryptSync(passphrases.backup, label, 32, { N: 2 ** Number(workFactor), maxmem: 2 ** 30 });
  const fileKey = open(wrapKey, Buffer.from(lines[2], 'base64').subarray(0, 16));
  const key = Buffer.from(hkdfSync('sha256', fileKey, backup.subarray(start - 16, start), 'payload', 32));
  return {
    ageHeader: backup.toString('base64', 0, start),
    payloadKey: key.toString('hex'),
    header: open(key, backup.subarray(start, start + 64)).toString(),
  };
}

const folder = fileURLToPath(new URL(`../fixtures/${process.argv[2]}`, import.meta.url));
assert(process.argv[2] && !fs.existsSync(folder), 'Name a fixture that does not exist yet.');
const sayso = new Sayso();
const pathOf = (name) => join(sayso.folder, name);
try {
  await (await sayso.init()).start();
  const empty = fs.readFileSync(pathOf('store'));
  const { client } = (await furnish(sayso, { sitePort: 4871, modelPort: 4872 })).person;
  await client.call('vault.setUpOther', { current: PASSPHRASE, next: passphrases.second, notes: ['Eggs'] });
  const contents = { first: await contentsSeenBy(client) };
  await client.lock();
  contents.second = await contentsSeenBy(await Client.unlock(sayso, passphrases.second));
  await sayso.stop();

  const [vault, written] = ['vault', 'store'].map((name) => fs.readFileSync(pathOf(name)));
  const offsets = changedBlocks(empty, written);
  const blocks = Buffer.concat(offsets.map((at) => written.subarray(at, at + 4096)));
  const store = storeFrom(offsets, blocks);
  fs.writeFileSync(pathOf('store'), store);
  const file = join(sayso.scratch, 'backup.age');
  await sayso.run(['travel', 'prepare', '--backup-to', file], `${PASSPHRASE}\n${passphrases.backup}\n`);
  const backup = fs.readFileSync(file);
  const recipe = recipeOf(backup);
  assert(backupFrom(recipe, vault, store).equals(backup), 'The backup cannot be rebuilt.');

  const hashes = { vault: sha256(vault), store: sha256(store), backup: sha256(backup) };
  const facts = { madeAt: Date.now(), passphrases, hashes, offsets, backup: recipe, contents };
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, 'vault.bin'), vault);
  fs.writeFileSync(join(folder, 'blocks.bin'), blocks);
  fs.writeFileSync(join(folder, 'facts.json'), `${JSON.stringify(facts, undefined, 2)}\n`);
} finally {
  await sayso.remove();
}
