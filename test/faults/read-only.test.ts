import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Client, draftOf, post } from '../support/client.ts';
import { filesOf, fresh, isSame } from '../support/fresh.ts';
import { PASSPHRASE } from '../support/sayso.ts';
import { PATIENCE } from './dice.ts';

/** Root ignores permissions, until it gives up its capabilities. */
const ORDINARY =
  process.getuid?.() === 0 ? { through: ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] } : {};
const REFUSED = /EACCES.*Nothing stored was lost.*can be written to/;

test.runIf(process.platform !== 'win32')(
  'a read-only folder is explained, and nothing is lost',
  PATIENCE,
  async () => {
    const sayso = await fresh().init();
    const before = filesOf(sayso);
    function setWritable(isWritable) {
      for (const name of ['vault', 'store']) chmodSync(join(sayso.folder, name), isWritable ? 0o600 : 0o400);
      chmodSync(sayso.folder, isWritable ? 0o700 : 0o500);
    }
    setWritable(false);
    onTestFinished(() => setWritable(true));

    expect(
      await sayso.run(['init', '--data', join(sayso.folder, 'new')], PASSPHRASE, ORDINARY),
    ).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(REFUSED),
    });
    expect((await sayso.run(['vault', 'check'], PASSPHRASE, ORDINARY)).code).toBe(0);
    await sayso.start(ORDINARY);
    expect((await post(sayso, '/vault/unlock', { passphrase: PASSPHRASE })).body).toMatch(REFUSED);
    expect([isSame(before, filesOf(sayso)), readdirSync(sayso.folder).sort()]).toEqual([
      true,
      ['store', 'vault'],
    ]);

    setWritable(true);
    const client = await Client.unlock(sayso);
    chmodSync(sayso.folder, 0o500);
    expect((await client.post('/safety/language', { language: 'es' })).body).toMatch(REFUSED);
    await client.call('notes.save', draftOf('Still saved'));
    expect(await client.texts()).toEqual(['Still saved']);
  },
);
