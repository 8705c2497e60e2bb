import { readFile } from 'node:fs/promises';
import { SITE_PATH } from '../test/support/static-site.ts';
import { button, expect, field, PASSPHRASE, test, unlock } from './support/fixtures.ts';

/** The site as a new release leaves it: another page and service worker, and none of the old scripts but the first. */
async function release(site) {
  const built = (name) => readFile(new URL(`../apps/pwa/dist/${name}`, import.meta.url), 'utf8');
  const [html, worker] = [await built('index.html'), await built('sw.js')];
  const changed = {
    'index.html': html.replace('<html', '<html data-release="2"'),
    'sw.js': worker.replace(/"revision":"\w+","url":"index.html"/, '"revision":"2","url":"index.html"'),
  };
  expect(changed['sw.js']).not.toBe(worker);
  const usual = site.answer;
  site.answer = (seen, response) => {
    const name = seen.url.slice(SITE_PATH.length).replace(/\?.*/, '') || 'index.html';
    if (name.startsWith('assets/') && !html.includes(name)) return response.writeHead(404).end();
    if (!(name in changed)) return usual(seen, response);
    return response
      .writeHead(200, { 'content-type': name === 'sw.js' ? 'text/javascript' : 'text/html' })
      .end(changed[name]);
  };
}

test('an update waits for the window to close: the recording carries on, and the draft is there afterwards', async ({
  page,
  context,
  site,
}) => {
  await page.goto(site.origin + SITE_PATH);
  for (const name of ['Passphrase', 'Repeat passphrase']) await field(page, name).fill(PASSPHRASE);
  await button(page, 'Create').click();
  await field(page, 'Note').fill('Typed first.');
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  await button(page, 'Record').click();
  await expect(button(page, 'Stop')).toBeVisible();

  await release(site);
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting !== null))
    .toBe(true);
  await expect(field(page, 'Note')).toHaveValue(/^Typed first\. \w+/);
  await button(page, 'Stop').click();
  await expect(button(page, 'Record')).toHaveAttribute('aria-disabled', 'false');
  const draft = await field(page, 'Note').inputValue();
  // This screen's script is loaded only now, and the site no longer has it.
  await button(page, 'Settings').click();
  await page.getByRole('button', { name: /^Import/ }).click();
  await expect(page.locator('input[type=file]').first()).toBeAttached();
  await expect(page.locator('html')).not.toHaveAttribute('data-release');
  await page.close();

  await expect(async () => {
    const next = await context.newPage();
    await next.goto(site.origin + SITE_PATH);
    const release = await next.locator('html').getAttribute('data-release');
    if (!release) await next.close();
    expect(release).toBe('2');
  }).toPass();
  const [next] = context.pages();
  await unlock(next);
  await expect(field(next, 'Note')).toHaveValue(draft);
});
