// What `npm run test:install` asks of an installed copy. Its one argument is that copy's `sayso` command.
import assert from 'node:assert/strict';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { MODEL_PARTS, modelFileName } from '@sayso/voice/models/model-files';
import { SAMPLE_TEXT } from '../speech/sample.ts';
import { Client, draftOf, send } from '../support/client.ts';
import { Sayso } from '../support/sayso.ts';

const NOTE = 'The spare key is with Amara.';

const command = process.argv[2];
const installed = join(realpathSync(command), '../../../..');
const sayso = new Sayso();
sayso.command = command;

try {
  await sayso.init();
  await sayso.start();
  const models = MODEL_PARTS.map((part) => `/models/${modelFileName(part)}`);
  for (const path of ['/', '/sw.js', '/sbom.cdx.json', '/THIRD-PARTY-NOTICES.txt', ...models])
    assert.equal((await send(sayso, { path })).status, 200, path);
  const writer = await Client.unlock(sayso);
  for (const text of [NOTE, 'Buy bread.']) await writer.call('notes.save', draftOf(text));

  await sayso.stop();
  await sayso.start();
  const reader = await Client.unlock(sayso);
  const { notes } = await reader.call('notes.list', { search: 'amara', limit: 10 });
  assert.deepEqual(
    notes.map(({ preview }) => preview),
    [NOTE],
  );

  const heard = await sayso.run(['transcribe', join(installed, 'apps/pwa/dist/sample.wav')]);
  assert.equal(heard.stdout.trim(), SAMPLE_TEXT, heard.stderr);

  const connector = join(sayso.scratch, 'greeter');
  const made = await sayso.run(['connector', 'new', connector]);
  assert.ok(existsSync(join(connector, 'sdk/index.ts')), made.stderr);

  for (const file of [
    'LICENSE',
    'sbom.cdx.json',
    'THIRD-PARTY-NOTICES.txt',
    'apps/host/dist/dsh-plugin/package.json',
  ])
    assert.ok(existsSync(join(installed, file)), file);
} finally {
  await sayso.remove();
}
