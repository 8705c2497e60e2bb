import { button, field } from '../../e2e/support/fixtures.ts';
import { SAMPLE } from '../../e2e/support/sample.ts';
import { API_KEY, HEARD } from '../support/fake-qwen.ts';
import { plugInPasskey, unlockAndEnrol } from '../support/virtual-passkey.ts';
import { expect, test } from './support/fixtures.ts';

const PRIVATE = 'The gate code is marigold.';

test.beforeEach(async ({ page, sayso, qwen }) => {
  await (await sayso.init()).start({ env: qwen.env });
  await plugInPasskey(page);
  await page.goto(sayso.origin);
  await unlockAndEnrol(page);
});

/** Admits DSH, and opens the place of a session that has a history. */
async function openPlace(page, dsh, tab) {
  await dsh.start();
  await button(page, 'Approve').click();
  const sessionId = await dsh.newSession();
  await dsh.prompt(sessionId, PRIVATE);
  const composer = await dsh.show(tab, sessionId);
  await button(page, 'Settings').click();
  await page.getByRole('button', { name: 'Agents' }).click();
  await page.getByRole('button', { name: 'garden' }).click();
  const prompts = async () =>
    (await dsh.history(sessionId)).filter(({ type }) => type === 'turn/start').length;
  return { composer, prompts };
}

test('speech recognised on the device lands in DSH’s composer', async ({ page, dsh, newTab }) => {
  const { composer, prompts } = await openPlace(page, dsh, await newTab());
  await button(page, 'Record').click();
  await expect(field(page, 'Message')).toHaveValue(SAMPLE.any, { timeout: 60_000 });
  await button(page, 'Stop').click();
  await expect(button(page, 'Use transcript')).toBeVisible({ timeout: 60_000 });
  await expect(composer).toHaveValue('');
  await button(page, 'Use transcript').click();
  await expect(composer).toHaveValue(SAMPLE.any);
  expect(await prompts()).toBe(1);
});

test('a Qwen turn carries nothing of DSH’s, and only the person’s words come back to it', async ({
  page,
  sayso,
  qwen,
  dsh,
  newTab,
}) => {
  await Promise.all([
    sayso.run(['provider', 'add', 'qwen', '--endpoint', qwen.endpoint], API_KEY),
    button(page, 'Approve').click(),
  ]);
  const { composer, prompts } = await openPlace(page, dsh, await newTab());
  await composer.fill('Unsent draft.');
  await button(page, 'Ask Qwen').click();
  await button(page, 'Approve').click();
  await expect.poll(() => qwen.visits[0]?.audio.length).toBeGreaterThan(32_000);
  await button(page, 'Stop').click();
  await button(page, 'Use transcript').click();
  await expect(composer).toHaveValue(`Unsent draft. ${HEARD}`);
  expect(await prompts()).toBe(1);

  const [{ events, headers, types }] = qwen.visits;
  expect(types).not.toContain('conversation.item.create');
  const sent = JSON.stringify([headers, events.filter(({ audio }) => !audio)]);
  expect(sent).not.toMatch(/marigold|Unsent|garden|bash|DeepSeek/i);
});
