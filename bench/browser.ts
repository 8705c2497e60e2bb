import { chromium, type Browser, type Page } from '@playwright/test';
import { findChromium, QUIET_FLAGS } from '../scripts/chromium.ts';

export function launchBrowser(flags: readonly string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: [...QUIET_FLAGS, ...flags] });
}

/** Milliseconds on the page's own clock, from the next `event` until an element matches `selector` and holds `text`. */
export async function timeInPage(
  page: Page,
  until: { event: string; selector: string; text: string },
  act: () => Promise<void>,
): Promise<number> {
  const pending = await page.evaluateHandle(({ event, selector, text }) => {
    let start = NaN;
    addEventListener(event, ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
    const elapsed = new Promise<number>((resolve) => {
      new MutationObserver((_changes, observer) => {
        if (Number.isNaN(start) || !document.querySelector(selector)?.textContent.includes(text)) return;
        observer.disconnect();
        // Reading a size makes the browser lay the page out, so that work is counted.
        document.body.getBoundingClientRect();
        resolve(performance.now() - start);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    return { elapsed };
  }, until);
  await act();
  return pending.evaluate(({ elapsed }) => elapsed);
}
