import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { findChromium, microphoneFlags, QUIET_FLAGS } from '../scripts/chromium.ts';
import { FakeQwen } from '../test/support/fake-qwen.ts';
import { Sayso } from '../test/support/sayso.ts';
import { press } from '../test/support/virtual-passkey.ts';
import { setStage } from './scenes.ts';

/** Presses the buttons for someone who has no screen to see them on. */
async function tour(page: Page): Promise<void> {
  console.log(
    'There is no display, so the demo plays itself, with a virtual passkey, generated speech and an imitation Qwen as stand-ins.',
  );
  await press(page, 'Try a sample');
  await page.getByText('Machine-heard').waitFor({ timeout: 90_000 });
  console.log(`Heard on this device: ${await page.getByLabel('Note', { exact: true }).inputValue()}`);
  for (const name of ['Ask Qwen', 'Approve']) await press(page, name);
  await page.getByText('Watt should I').waitFor();
  await press(page, 'Stop');
  await page.getByRole('button', { name: 'Use transcript' }).waitFor();
  console.log(`After a signed disclosure:\n${await page.getByRole('group', { name: 'Qwen' }).innerText()}`);
  await press(page, 'Ask to run a command');
  await press(page, 'Approve');
  await page.getByText('It got:').waitFor();
  for (const name of ['Let a coding agent ask', 'Approve']) await press(page, name);
  await page.getByText('The agent is told:').waitFor();
  for (const name of ['Give the assistant an imitation model', 'Approve']) await press(page, name);
  await page.getByText('model is set up').waitFor();
  await press(page, 'Let a forger try');
  await page.getByText('The forger got:').waitFor();
}

const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
const sayso = new Sayso();
process.once('exit', () => rmSync(sayso.scratch, { recursive: true, force: true }));
const qwen = await new FakeQwen(sayso.scratch).listen();
const browser = await chromium.launch({
  executablePath: findChromium(),
  headless: !hasDisplay,
  handleSIGINT: false,
  args: [...QUIET_FLAGS, ...microphoneFlags(resolve('apps/pwa/public/sample.wav')), '--window-size=1280,860'],
});
// Not `once`: npm and tsx each pass a Ctrl+C on.
process.on('SIGINT', () => void browser.close());
try {
  const page = await browser.newPage({ viewport: null, permissions: ['microphone'] });
  await setStage(page, sayso, qwen);
  if (hasDisplay) {
    console.log('The demo is open. Close its window, or press Ctrl+C, to erase it.');
    await page.waitForEvent('close', { timeout: 0 });
  } else await tour(page);
} finally {
  await browser.close();
  await sayso.remove();
  qwen.close();
}
