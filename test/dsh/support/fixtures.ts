import { expect, type Page } from '@playwright/test';
import { test as base } from '../../../e2e/support/fixtures.ts';
import { Approver } from '../../support/approver.ts';
import { Dsh } from './dsh.ts';

export { expect };

export const test = base.extend<{ dsh: Dsh; person: Approver; newTab: () => Promise<Page> }>({
  /** With the plugin installed, and not yet started. */
  async dsh({ sayso }, use) {
    const dsh = new Dsh(sayso);
    const { code, stderr } = await dsh.plugin('install');
    expect(code, stderr).toBe(0);
    await use(dsh);
    await dsh.stop();
  },

  /** An unlocked Sayso with a software passkey. */
  async person({ sayso }, use) {
    await use(await Approver.unlock(await (await sayso.init()).start()));
  },

  /** Apart from Sayso's page, whose every request is checked. These may reach only loopback. */
  async newTab({ browser }, use) {
    const context = await browser.newContext({ locale: 'en-US' });
    await context.route(
      ({ hostname }) => !['127.0.0.1', 'localhost'].includes(hostname),
      (route) => route.abort(),
    );
    await use(() => context.newPage());
    await context.close();
  },
});

/** Starts DSH, and signs for its connection. */
export async function startAdmitted(dsh: Dsh, person: Approver, options?): Promise<void> {
  await dsh.start(options);
  await person.approveNext();
}
