// Set SAYSO_FIREFOX to a Firefox program to run these. Playwright drives only its own build, so Puppeteer does it.
import { launch } from 'puppeteer-core';
import { SITE_PATH } from '../test/support/static-site.ts';
import { expect, PASSPHRASE, test } from './support/fixtures.ts';

const executablePath = process.env.SAYSO_FIREFOX;

for (const kind of executablePath ? ['with a host', 'alone'] : []) {
  test(`in Firefox, ${kind}: create, dictate, hide, reload, search, edit and delete`, async ({
    sayso,
    site,
  }) => {
    const browser = await launch({ browser: 'firefox', executablePath });
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    const press = (name, within = '') => page.locator(`${within} button::-p-text(${name})`).click();
    const type = async (selector, text) => (await page.waitForSelector(selector)).type(text);
    const note = () => page.$eval('textarea', ({ value }) => value).catch(() => undefined);
    const shown = () => page.$eval('body', ({ innerText }) => innerText);
    const unlock = () =>
      type('input[type=password]', `${PASSPHRASE}\n`).then(() => page.waitForSelector('textarea'));

    await page.goto(kind === 'alone' ? site.origin + SITE_PATH : (await sayso.start()).link);
    await page.waitForSelector('input[type=password]');
    for (const input of await page.$$('input[type=password]')) await input.type(PASSPHRASE);
    await press('Create');
    await press('Try a sample');
    await expect.poll(note, { timeout: 60_000 }).toMatch(/weekend/);
    await press('Save');
    await expect.poll(note).toBe('');
    await type('textarea', 'Half written');
    await press('Hide');
    await unlock();
    await page.reload();
    await unlock();
    expect(await note()).toBe('Half written');
    await type('input[type=search]', 'kitchn');
    await expect.poll(shown).toContain('Results');
    await press('kitchen');
    await press('Edit');
    await type('textarea', 'Twice. ');
    await press('Save');
    await page.waitForSelector('article ::-p-text(Twice)');
    await press('Delete');
    await press('Delete', 'dialog');
    await expect.poll(shown).toContain('No match');
    expect(faults).toEqual([]);
    await browser.close();
  });
}
