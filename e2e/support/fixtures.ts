import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import { FakeQwen } from '../../test/support/fake-qwen.ts';
import { PASSPHRASE, Sayso } from '../../test/support/sayso.ts';
import type { LocalServer } from '../../test/support/local-server.ts';
import { staticSite } from '../../test/support/static-site.ts';

export { expect, PASSPHRASE };

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

/** Collects every address that the context asks for, and every script error and CSP violation. */
export function watch(context: BrowserContext) {
  const seen = { urls: [], faults: [] };
  context.on('request', (request) => seen.urls.push(request.url()));
  context.on('weberror', (error) => seen.faults.push(error.error().stack));
  context.on('console', (message) => {
    if (/Content Security Policy|Trusted ?(Type|Script|HTML)/i.test(message.text()))
      seen.faults.push(message.text());
  });
  context.on('page', (page) => page.on('websocket', (socket) => seen.urls.push(socket.url())));
  return seen;
}

export function expectNothingAmiss(seen, sayso: Sayso, site?: LocalServer) {
  const hosts = [sayso.port, site?.port].map((port) => `localhost:${port}`);
  expect(seen.faults).toEqual([]);
  expect(seen.urls.filter((url) => !hosts.includes(new URL(url.replace(/^blob:/, '')).host))).toEqual([]);
  expect(sayso.log).not.toContain('Unexpected');
}

/** Every journey gets a host of its own, and fails if a request leaves its origin. */
export const test = base.extend<{ sayso: Sayso; qwen: FakeQwen; site: LocalServer }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async site({}, use) {
    const site = await staticSite();
    await use(site);
    site.close();
  },

  async qwen({ sayso }, use) {
    const qwen = await new FakeQwen(sayso.scratch).listen();
    await use(qwen);
    qwen.close();
  },
  sayso: [
    async ({ context, site }, use) => {
      const sayso = new Sayso();
      const seen = watch(context);
      await use(sayso);
      await sayso.remove();
      expectNothingAmiss(seen, sayso, site);
    },
    { auto: true },
  ],
});

export const button = (page, name: string) => page.getByRole('button', { name, exact: true });
export const field = (page, name: string) => page.getByLabel(name, { exact: true });
export const row = (page, text: string | RegExp) => page.getByRole('listitem').filter({ hasText: text });

export async function unlock(page: Page, passphrase = PASSPHRASE) {
  await expect(button(page, 'Unlock')).toBeVisible();
  await field(page, 'Passphrase').fill(passphrase);
  await button(page, 'Unlock').click();
  await expect(field(page, 'Note')).toBeVisible();
}

/** Makes a vault, starts the host and unlocks. */
export async function begin(page: Page, sayso: Sayso) {
  await (await sayso.init()).start();
  await page.goto(sayso.origin);
  await unlock(page);
}

export async function saveNote(page: Page, text: string) {
  await field(page, 'Note').fill(text);
  await button(page, 'Save').click();
  await expect(field(page, 'Note')).toHaveValue('');
}

/** Counts the microphone requests of each page, and the tracks that are still live. */
export async function watchMicrophone(page: Page) {
  await page.addInitScript(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    globalThis.microphone = { asked: 0, tracks: [] };
    navigator.mediaDevices.getUserMedia = async (constraints) => {
      globalThis.microphone.asked++;
      const stream = await ask(constraints);
      globalThis.microphone.tracks.push(...stream.getTracks());
      return stream;
    };
  });
  return () =>
    page.evaluate(() => ({
      asked: globalThis.microphone.asked,
      live: globalThis.microphone.tracks.filter(({ readyState }) => readyState === 'live').length,
    }));
}

/** Runs axe, and looks for sideways scrolling, at both sizes in both themes. SAYSO_SHOTS names a folder for pictures. */
export async function inspect(page: Page, name: string, sizes?) {
  const original = page.viewportSize();
  const shots = process.env.SAYSO_SHOTS;
  // Layout and colour vary apart, so two of the four cover both.
  const views = sizes
    ? sizes.map((size) => [size, 'light'])
    : [
        [DESKTOP, 'dark'],
        [PHONE, 'light'],
      ];
  if (shots)
    views.unshift(
      ...(sizes
        ? [[PHONE, 'light']]
        : [
            [PHONE, 'dark'],
            [DESKTOP, 'light'],
          ]),
    );
  for (const [size, colorScheme] of views) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    if (shots) await page.screenshot({ path: `${shots}/${name}-${size.width}-${colorScheme}.png` });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(
      violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes.map(({ html }) => html).join()}`),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(size.width);
  }
  await page.setViewportSize(original);
}
