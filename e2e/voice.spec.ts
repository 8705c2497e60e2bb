import { begin, button, expect, field, PHONE, test, unlock, watchMicrophone } from './support/fixtures.ts';
import { SAMPLE } from './support/sample.ts';

test.use({ viewport: PHONE, hasTouch: true });

const timerAt = (page, seconds) =>
  expect(page.getByRole('timer')).toHaveText(new RegExp(`0:(0[${seconds}-9]|[1-5]\\d)`));

async function beginWithSpeech(page, sayso) {
  const microphone = await watchMicrophone(page);
  await begin(page, sayso);
  await expect(page.getByText('Getting speech ready')).toBeHidden({ timeout: 60_000 });
  return microphone;
}

test('a tap toggles, and holding the button or a key records until it is let go', async ({ page, sayso }) => {
  const microphone = await beginWithSpeech(page, sayso);
  const ways = [
    [() => button(page, 'Record').tap(), () => button(page, 'Stop').tap()],
    [() => button(page, 'Record').press('Enter'), () => page.keyboard.press('Enter')],
    [() => page.keyboard.down('Space'), () => page.keyboard.up('Space')],
    [
      () =>
        button(page, 'Record')
          .hover()
          .then(() => page.mouse.down()),
      () => page.mouse.up(),
    ],
  ];
  for (const [index, [start, stop]] of ways.entries()) {
    await start();
    await timerAt(page, 1);
    expect(await microphone()).toEqual({ asked: index + 1, live: 1 });
    await stop();
    await expect(button(page, 'Record')).toBeEnabled();
    expect(await microphone()).toEqual({ asked: index + 1, live: 0 });
  }
});

test('arriving words never disturb what is being typed', async ({ page, context, sayso }) => {
  await beginWithSpeech(page, sayso);
  await field(page, 'Note').fill('Start end.');
  await button(page, 'Record').tap();
  await field(page, 'Note').evaluate((box) => (box.focus(), box.setSelectionRange(6, 6)));
  // A phone's keyboard holds a word open like this until it is finished.
  const devtools = await context.newCDPSession(page);
  await devtools.send('Input.imeSetComposition', { text: 'mid', selectionStart: 3, selectionEnd: 3 });
  await timerAt(page, 9);
  await devtools.send('Input.insertText', { text: 'middle' });
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.whole);
  await page.keyboard.type(' and ');
  await expect(field(page, 'Note')).toHaveValue(/^Start middle and end\. \w/);
});

test('locking mid-sentence releases the microphone at once and keeps the words', async ({ page, sayso }) => {
  const microphone = await beginWithSpeech(page, sayso);
  await button(page, 'Record').tap();
  await timerAt(page, 3);
  await button(page, 'Lock').tap();
  expect(await microphone()).toEqual({ asked: 1, live: 0 });
  await unlock(page);
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.start);
});

test('killing the tab while recording keeps the finished phrases', async ({ page, context, sayso }) => {
  await beginWithSpeech(page, sayso);
  await button(page, 'Record').tap();
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.start);
  const heard = await field(page, 'Note').inputValue();
  const crashed = page.waitForEvent('crash');
  (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await crashed;
  const reopened = await context.newPage();
  await reopened.goto(sayso.origin);
  await unlock(reopened);
  expect(await field(reopened, 'Note').inputValue()).toContain(heard);
});

test('with the microphone refused, it says so, and the sample works from the cache', async ({
  page,
  context,
  sayso,
}) => {
  const microphone = await beginWithSpeech(page, sayso);
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await context.clearPermissions();
  await context.grantPermissions([]);
  await page.reload();
  await unlock(page);
  await button(page, 'Record').tap();
  await expect(page.getByRole('alert')).toContainText('did not allow the microphone');
  await button(page, 'Try a sample').tap();
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.whole, { timeout: 40_000 });
  expect(await microphone()).toEqual({ asked: 1, live: 0 });
  expect(fetched.filter((url) => url.includes('/models/'))).toEqual([]);
});

test('the screen is kept awake, and leaving the page releases it and the microphone, and says so', async ({
  page,
  sayso,
}) => {
  const microphone = await beginWithSpeech(page, sayso);
  // A headless browser has no screen to keep awake and is never hidden, so both are stood in for.
  await page.evaluate(() => {
    globalThis.wakeLocks = 0;
    navigator.wakeLock.request = async () => (
      globalThis.wakeLocks++,
      { release: async () => globalThis.wakeLocks-- }
    );
  });
  await button(page, 'Record').tap();
  await timerAt(page, 3);
  expect(await page.evaluate('wakeLocks')).toBe(1);
  await page.evaluate(() => {
    Object.defineProperty(document, 'visibilityState', { value: 'hidden' });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  expect([await microphone(), await page.evaluate('wakeLocks')]).toEqual([{ asked: 1, live: 0 }, 0]);
  await expect(field(page, 'Note')).toHaveValue(SAMPLE.start);
  await expect(page.getByRole('alert')).toContainText('Recording stopped when you left');
});
