import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setStage } from '../demo/scenes.ts';
import { plugInPasskey, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import {
  begin,
  button,
  DESKTOP,
  expect,
  field,
  inspect,
  PASSPHRASE,
  PHONE,
  row,
  saveNote,
  test,
  unlock,
} from './support/fixtures.ts';

test.use({ viewport: PHONE });

const card = (page) => page.getByRole('dialog');

async function beginWithPasskey(page, sayso) {
  await (await sayso.init()).start();
  const passkey = await plugInPasskey(page);
  await page.goto(sayso.origin);
  await unlockAndEnrol(page);
  return passkey;
}

test('enrol, approve a command, deny another, and check the receipt offline', async ({ page, sayso }) => {
  await begin(page, sayso);
  await button(page, 'Activity').click();
  await expect(page.getByText('nothing has run')).toBeVisible();
  await inspect(page, 'activity-empty');
  await button(page, 'Settings').click();
  await button(page, 'Add passkey').click();
  await expect(page.getByText('Anyone whose finger')).toBeVisible();
  if (process.platform === 'linux')
    await expect(page.getByText('On Linux: a USB security key')).toBeVisible();
  await inspect(page, 'add-passkey');
  await plugInPasskey(page, { isSynced: true });
  await field(page, 'Passphrase').fill('not this one');
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toContainText('did not work');
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await button(page, 'Continue').click();
  await expect(row(page, 'Passkey 1')).toContainText(/Synced.*Added Today.*Not used yet/s);

  writeFileSync(join(sayso.scratch, 'list.txt'), 'milk\n');
  const ran = sayso.run(['run', '--env', 'LANG=C', '--', 'cat', 'list.txt'], '', { cwd: sayso.scratch });
  await expect(card(page)).toContainText(
    /sayso run.*Unverified.*cat.*list\.txt.*LANG=C.*SHA-256 [0-9a-f]{64}.*list\.txt\s*SHA-256.*600 seconds/s,
  );
  await expect(card(page).getByRole('timer')).toHaveText(/^\d+ s left$/);
  await inspect(page, 'card');
  await button(page, 'Approve').click();
  expect(await ran).toEqual({ code: 0, stdout: 'milk\n', stderr: '' });
  await expect(row(page, 'Passkey 1')).toContainText('Last used Today');
  await button(page, 'Remove passkey').scrollIntoViewIfNeeded();
  await inspect(page, 'passkeys');

  const denied = sayso.run([
    'run',
    '--name',
    '<b>Bank</b>\u202e',
    '--',
    'echo',
    'safe\u202etxt.sh',
    'a\n\x1b[2Kb c',
    ' ',
    '',
  ]);
  await expect(card(page).getByRole('listitem')).toHaveText([
    'echo',
    'safeU+202Etxt.sh',
    'a\\nU+001B[2Kb c',
    '␣',
    'empty',
  ]);
  await expect(card(page)).toContainText('<b>Bank</b>U+202E');
  await inspect(page, 'card-hostile');
  await button(page, 'Deny').click();
  expect(await denied).toEqual({ code: 1, stdout: '', stderr: 'Denied in Sayso.\n' });

  await button(page, 'Activity').click();
  await expect(row(page, 'you denied it')).toContainText('Not done');
  await row(page, 'Ran').getByText('Details').click();
  await inspect(page, 'activity');
  await button(page, 'Get receipt').click();
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await inspect(page, 'receipt');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  await button(page, 'Erase details').click();
  await button(card(page), 'Erase details').click();
  await expect(row(page, 'Details erased')).toContainText('Ran');
  await sayso.stop();
  expect(await sayso.run(['verify', await download.path()])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Valid.*list\.txt/s),
  });
});

test('nothing approves by Enter, by typing on, or by a press that began before the card settled', async ({
  page,
  sayso,
}) => {
  const passkey = await beginWithPasskey(page, sayso);
  const signatures = await passkey.signatures();
  await field(page, 'Note').pressSequentially('Still ');
  const first = sayso.run(['run', '--', 'echo', 'one']);
  await expect(button(page, 'Approve')).toBeEnabled();
  await page.keyboard.type('typing \n');
  await expect(field(page, 'Note')).toHaveValue('Still typing \n');
  await button(page, 'Approve').press('Enter');
  await button(page, 'Approve').evaluate((element) => element.click());

  // The next card takes this one's place, under a finger that is already on its way down.
  const second = sayso.run(['run', '--', 'echo', 'two']);
  await expect(button(page, 'Refuse all 2')).toBeVisible();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await button(page, 'Deny').click();
  await expect(card(page)).toContainText('two');
  await button(page, 'Approve').click({ force: true });
  await page.mouse.down();
  await page.clock.runFor(1000);
  await expect(button(page, 'Approve')).toBeEnabled();
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(button(page, 'Approve')).toBeDisabled();
  await page.clock.resume();
  await expect(button(page, 'Approve')).toBeEnabled();
  await page.mouse.up();
  await page.waitForTimeout(500);
  expect([(await first).code, await passkey.signatures()]).toEqual([1, signatures]);

  await expect(card(page)).toContainText('That press did not count');
  await button(page, 'Approve').press('Space');
  expect((await second).stdout).toBe('two\n');
});

test('an authenticator that did not verify, or saw nobody, runs nothing; nor does a lock', async ({
  page,
  sayso,
}) => {
  const passkey = await beginWithPasskey(page, sayso);
  const mark = join(sayso.scratch, 'ran');
  for (const about of ['isBadUV', 'isBadUP'] as const) {
    await passkey.lie(about);
    const asked = sayso.run(['run', '--', 'touch', mark]);
    await button(page, 'Approve').click();
    expect((await asked).stderr).toContain('not accepted');
    await expect(page.getByText('was not accepted')).toBeVisible();
  }
  const asked = sayso.run(['run', '--', 'touch', mark]);
  await expect(card(page)).toBeVisible();
  await button(page, 'Lock').click();
  expect([(await asked).stderr, existsSync(mark), await page.content()]).toEqual([
    expect.stringContaining('locked'),
    false,
    expect.not.stringContaining(mark),
  ]);
});

test('a second passkey is added and removed by approval, and a reset is announced at the next unlock', async ({
  page,
  sayso,
}) => {
  const builtIn = await beginWithPasskey(page, sayso);
  await saveNote(page, 'Outlives every passkey');
  await button(page, 'Settings').click();
  await button(page, 'Add passkey').click();
  await button(page, 'Continue').click();
  await expect(page.getByRole('alert')).toContainText('already holds');

  await builtIn.setTouched(false);
  const key = await plugInPasskey(page, { transport: 'usb' });
  await field(page, 'Name').fill('Blue key');
  await button(page, 'Continue').click();
  await expect(card(page)).toContainText(/Add this passkey\?.*Blue key.*Not synced/s);
  await inspect(page, 'card-passkey');
  await key.unplug();
  await builtIn.setTouched(true);
  await button(page, 'Approve').click();
  await button(row(page, 'Blue key'), 'Remove passkey').click();
  await button(page, 'Approve').click();
  await expect(row(page, 'Blue key')).toBeHidden();

  await button(page, 'I have lost them all').click();
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await button(page, 'Reset').click();
  await expect(row(page, 'Passkey 1')).toBeHidden();
  await button(page, 'Lock').click();
  await unlock(page);
  await expect(page.getByText('Every passkey was removed')).toBeVisible();
  await expect(row(page, 'Outlives')).toBeVisible();
  await inspect(page, 'reset-notice');
  await button(page, 'Dismiss').click();
  await expect(page.getByText('Every passkey was removed')).toBeHidden();
});

test('rules change only by approval, from Settings or from config.toml', async ({ page, sayso }) => {
  await beginWithPasskey(page, sayso);
  writeFileSync(join(sayso.folder, 'config.toml'), '[sentinel]\nrate_limit_per_minute = 90\n');
  await button(page, 'Settings').click();
  await field(page, 'Ask for the passphrase too').selectOption('on');
  await expect(field(page, 'Ask for the passphrase too')).toHaveValue('false');
  await button(page, 'Approve').click();
  await expect(field(page, 'Ask for the passphrase too')).toHaveValue('true');
  await field(page, 'Days to keep activity').scrollIntoViewIfNeeded();
  await inspect(page, 'rules');

  await button(page, 'Review the change').click();
  await expect(card(page)).toContainText(/Requests in a minute\s*from 60 to 90/);
  await field(page, 'Passphrase').fill(PASSPHRASE);
  await inspect(page, 'card-policy');
  await button(page, 'Approve').click();
  await expect(page.getByText('config.toml asks for a change')).toBeHidden();

  // A caller that goes away mid-passphrase must not send the rest of it into a note.
  await button(page, 'Back').click();
  await field(page, 'Note').focus();
  const caller = sayso.spawn(['run', '--', 'true']);
  await field(page, 'Passphrase').pressSequentially('plum ');
  caller.kill();
  await expect(card(page)).toBeHidden();
  await page.keyboard.type('harbour');
  await expect(field(page, 'Note')).toHaveValue('');
});

test('requests can be put off, are listed, and then leave the notes usable', async ({ page, sayso }) => {
  await beginWithPasskey(page, sayso);
  const asks = ['one', 'two'].map((word) => sayso.run(['run', '--', 'echo', word]));
  await expect(button(page, 'Refuse all 2')).toBeVisible();
  await button(page, 'Later').click();
  asks.push(sayso.run(['run', '--', 'echo', 'three']));
  await expect(page.getByText('3 requests waiting')).toBeVisible();
  await saveNote(page, 'Written meanwhile');
  await button(page, 'Activity').click();
  await inspect(page, 'pending');
  await button(row(page, 'three'), 'Review').click();
  await button(page, 'Approve').click();
  expect((await asks[2]).stdout).toBe('three\n');
  await button(page, 'Review').first().click();
  await button(page, 'Refuse all 2').click();
  expect((await Promise.all(asks)).map(({ code }) => code)).toEqual([1, 1, 0]);
});

test('the demo approves a command and refuses a forger', async ({ page, sayso, qwen }) => {
  await page.setViewportSize(DESKTOP);
  await setStage(page, sayso, qwen);
  await button(page, 'Ask to run a command').click();
  await button(page, 'Approve').click();
  await expect(page.getByRole('log')).toContainText('It got: Hello from an approved command (exit code 0)');
  await button(page, 'Let a forger try').click();
  await expect(page.getByRole('log')).toContainText(
    /refused \(400\).*refused \(403\).*not accepted.*exit code 1/s,
  );
});
