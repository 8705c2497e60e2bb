import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { API_KEY, HEARD, SAID } from '../test/support/fake-qwen.ts';
import { filesHolding } from '../test/support/files.ts';
import { plugInPasskey, unlockAndEnrol } from '../test/support/virtual-passkey.ts';
import {
  button,
  expect,
  expectNothingAmiss,
  field,
  inspect,
  PHONE,
  row,
  test,
  unlock,
  watch,
  watchMicrophone,
} from './support/fixtures.ts';
import { SAMPLE } from './support/sample.ts';

test.use({ viewport: PHONE, hasTouch: true });

/** Records what is scheduled, and how many audio contexts are open. */
async function watchSpeaker(page) {
  await page.addInitScript(() => {
    const speaker = (globalThis.speaker = { scheduled: [], ended: 0, contexts: [] });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      speaker.scheduled.push([Math.round(when * 24_000), this.buffer.length]);
      this.addEventListener('ended', () => speaker.ended++);
      start.call(this, when);
    };
    globalThis.AudioContext = new Proxy(AudioContext, {
      construct: (Real, options) => speaker.contexts[speaker.contexts.push(new Real(...options)) - 1],
    });
  });
  return () =>
    page.evaluate(() => {
      const { scheduled, ended, contexts } = globalThis.speaker;
      return { scheduled, ended, open: contexts.filter(({ state }) => state !== 'closed').length };
    });
}

async function beginWithQwen(page, sayso, qwen, passkey = {}) {
  const watchers = { microphone: await watchMicrophone(page), speaker: await watchSpeaker(page) };
  await plugInPasskey(page, passkey);
  await page.goto(sayso.origin);
  await unlockAndEnrol(page);
  await Promise.all([
    sayso.run(['provider', 'add', 'qwen', '--endpoint', qwen.endpoint], API_KEY),
    button(page, 'Approve').click(),
  ]);
  return watchers;
}

async function askAndSpeak(page, seconds = 1) {
  await button(page, 'Ask Qwen').click();
  await button(page, 'Approve').click();
  await expect(page.getByRole('status').filter({ hasText: 'Sending your voice' })).toBeVisible();
  await expect
    .poll(async () => parseInt(await page.getByRole('timer').innerText()))
    .toBeLessThanOrEqual(25 - seconds);
}

async function submitAndTest(page) {
  for (const name of ['Continue', 'Approve']) await button(page, name).tap();
  await expect(field(page, 'API key')).toBeHidden();
  for (const name of ['Test connection', 'Approve']) await button(page, name).tap();
}

test.beforeEach(async ({ sayso, qwen }) => (await sayso.init()).start({ env: qwen.env }));

test('set up, test, disclose, speak, read the answer and use the transcript', async ({
  page,
  sayso,
  qwen,
}) => {
  const [microphone, speaker] = [await watchMicrophone(page), await watchSpeaker(page)];
  await plugInPasskey(page);
  await page.goto(sayso.origin);
  await unlockAndEnrol(page);
  await button(page, 'Settings').tap();
  await button(page, 'Set up Qwen').tap();
  await field(page, 'API key').fill('sk-mistyped');
  await page.getByText('Proxy or relay').tap();
  await field(page, 'Endpoint on this computer').fill('wss://example.invalid');
  await button(page, 'Continue').tap();
  await expect(page.getByRole('alert')).toContainText('must be another program on this computer');
  await inspect(page, 'qwen-form');
  await field(page, 'Endpoint on this computer').fill(qwen.endpoint);
  await submitAndTest(page);
  await expect(page.getByRole('alert')).toContainText('refused the key');
  await button(page, 'Change or enter the key again').tap();
  await field(page, 'API key').fill(API_KEY);
  await submitAndTest(page);
  await expect(page.getByText('The connection works')).toBeVisible();
  await expect(page.getByText('Locked to your passkey')).toBeVisible();
  await inspect(page, 'qwen-settings');

  await button(page, 'Back').tap();
  await field(page, 'Note').fill('Private draft.');
  await inspect(page, 'qwen-composer');
  qwen.connections = 0;
  await button(page, 'Ask Qwen').tap();
  await expect(page.getByRole('dialog')).toContainText(
    /may keep.*Alibaba Cloud.*Singapore.*wss:\/\/localhost.*Unverified.*qwen-audio-3\.0.*Your voice.*No notes.*25\ss.*60\ss/s,
  );
  await inspect(page, 'qwen-disclosure');
  await button(page, 'Deny').tap();
  await button(page, 'Close').tap();
  expect([qwen.connections, await microphone()]).toEqual([0, { asked: 0, live: 0 }]);

  await askAndSpeak(page, 4);
  await expect(page.getByText('Watt should I')).toBeVisible();
  await inspect(page, 'qwen-listening');
  await button(page, 'Stop').dblclick();
  await expect(button(page, 'Use transcript')).toBeVisible();
  await expect(page.getByText(SAID)).toBeVisible();
  await inspect(page, 'qwen-answer');
  expect([await microphone(), await speaker()]).toEqual([
    { asked: 1, live: 0 },
    { scheduled: [], ended: 0, open: 0 },
  ]);
  await expect(field(page, 'Note')).toHaveValue('Private draft.');
  await button(page, 'Use transcript').dblclick();
  expect((await microphone()).asked).toBe(1);
  await expect(field(page, 'Note')).toHaveValue(`Private draft. ${HEARD}`);
  await expect(button(page, 'Use transcript')).toBeHidden();
  await expect(page.getByText('Nothing here yet')).toBeVisible();
  await inspect(page, 'qwen-used');

  // What reached the provider is the speech itself: the device's own recogniser can read it.
  const { audio, types, events } = qwen.visits.at(-1);
  expect(types).toEqual([
    'session.update',
    'input_audio_buffer.append',
    'input_audio_buffer.commit',
    'response.create',
  ]);
  expect(JSON.stringify(events)).not.toContain('Private draft');
  const header = Buffer.from(
    '52494646ffffffff57415645666d74201000000001000100803e0000007d00000200100064617461ffffffff',
    'hex',
  );
  writeFileSync(join(sayso.scratch, 'sent.wav'), Buffer.concat([header, audio]));
  expect((await sayso.run(['transcribe', join(sayso.scratch, 'sent.wav')])).stdout).toMatch(SAMPLE.start);

  await button(page, 'Activity').tap();
  await expect(row(page, 'of your voice went to localhost')).toContainText('Asking Qwen');
  await inspect(page, 'qwen-activity');
});

test('aloud, the answer plays whole and without gaps after the socket closes; typing meanwhile is kept', async ({
  page,
  sayso,
  qwen,
}) => {
  const { speaker } = await beginWithQwen(page, sayso, qwen, { hasPrf: false });
  qwen.answerSeconds = 2;
  await askAndSpeak(page);
  await field(page, 'Speak aloud').check();
  await field(page, 'Note').fill('Typed meanwhile.');
  await button(page, 'Stop').tap();
  expect(await qwen.visits.at(-1).closed).toBe(1000);
  await expect.poll(speaker).toMatchObject({ ended: 5, open: 0 });
  const { scheduled } = await speaker();
  expect(scheduled).toEqual(scheduled.map((_each, index) => [scheduled[0][0] + index * 9600, 9600]));

  await button(page, 'Use transcript').tap();
  await expect(page.getByText('has changed since you asked')).toBeVisible();
  await expect(field(page, 'Note')).toHaveValue('Typed meanwhile.');
  await button(page, 'Add to the end').tap();
  await expect(field(page, 'Note')).toHaveValue(`Typed meanwhile. ${HEARD}`);
  await button(page, 'Close').tap();

  qwen.answerSeconds = 40;
  await askAndSpeak(page);
  await button(page, 'Stop').tap();
  await expect(button(page, 'Use transcript')).toBeVisible();
  const states = () =>
    page.evaluate(() =>
      globalThis.speaker.contexts.map(({ state }) => state).filter((state) => state !== 'closed'),
    );
  await field(page, 'Speak aloud').uncheck();
  await expect.poll(states).toEqual(['suspended']);
  await field(page, 'Speak aloud').check();
  await expect.poll(states).toEqual(['running']);
  await button(page, 'Stop').tap();
  await expect.poll(states).toEqual([]);
  await expect(page.getByText(SAID)).toBeVisible();
  await button(page, 'Settings').tap();
  await expect(page.getByText('Protected by your passphrase')).toBeVisible();
});

test('cancelling, a fault, hiding, leaving and locking each release everything, and none asks for an answer', async ({
  page,
  sayso,
  qwen,
}) => {
  const { microphone, speaker } = await beginWithQwen(page, sayso, qwen);
  const hide = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  const endings = [
    () => button(page, 'Cancel').tap(),
    async () => {
      qwen.visits.at(-1).socket.close(1011);
      await expect(page.getByRole('alert')).toContainText('connection dropped');
      await inspect(page, 'qwen-failed');
      await button(page, 'Close').tap();
    },
    () =>
      hide('hidden')
        .then(() => hide('visible'))
        .then(() => button(page, 'Close').tap()),
    () =>
      button(page, 'Settings')
        .tap()
        .then(() => button(page, 'Back').tap()),
    () =>
      button(page, 'Lock')
        .tap()
        .then(() => unlock(page)),
    // As when the page goes into the back-forward cache.
    () =>
      page
        .evaluate(() => dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true })))
        .then(() => unlock(page)),
  ];
  for (const [index, end] of endings.entries()) {
    await askAndSpeak(page, 0);
    await field(page, 'Speak aloud').check();
    await end();
    await qwen.visits.at(-1).closed;
    await expect
      .poll(async () => [await microphone(), (await speaker()).open])
      .toEqual([{ asked: index + 1, live: 0 }, 0]);
    expect([qwen.visits.length, qwen.visits.at(-1).types.includes('input_audio_buffer.commit')]).toEqual([
      index + 1,
      false,
    ]);
  }
  await expect(field(page, 'Note')).toHaveValue('');
});

test('a turn works in the installed window, and leaves neither key nor words in the browser', async ({
  sayso,
  qwen,
  launchOptions,
}) => {
  // Launchers go to a home of the test's own.
  const env = { ...process.env, HOME: sayso.scratch, XDG_DATA_HOME: sayso.scratch };
  const context = await chromium.launchPersistentContext(join(sayso.scratch, 'profile'), {
    ...launchOptions,
    env,
    permissions: ['microphone'],
  });
  const seen = watch(context);
  const devtools = await context.newCDPSession(context.pages()[0]);
  const manifestId = `${sayso.origin}/`;
  // The page names its manifest once it knows its disguise.
  await context.pages()[0].goto(manifestId);
  await expect(button(context.pages()[0], 'Unlock')).toBeVisible();
  await devtools.send('PWA.install', { manifestId });
  await context.pages()[0].goto('about:blank');
  await devtools.send('PWA.changeAppUserSettings', { manifestId, displayMode: 'standalone' });
  const [page] = await Promise.all([
    context.waitForEvent('page'),
    devtools.send('PWA.launch', { manifestId }),
  ]);
  await page.waitForURL(manifestId);
  await beginWithQwen(page, sayso, qwen);
  expect(await page.evaluate(() => matchMedia('(display-mode: standalone)').matches)).toBe(true);
  await askAndSpeak(page);
  await button(page, 'Stop').click();
  await button(page, 'Use transcript').click();
  await expect(field(page, 'Note')).toHaveValue(HEARD);
  await context.close();
  expectNothingAmiss(seen, sayso);
  for (const text of [API_KEY, HEARD, SAID, 'Watt should'])
    expect(filesHolding(sayso.scratch, text), text).toEqual([]);
});
