import type { Page } from '@playwright/test';

export interface Scene {
  readonly label: string;
  play(say: (line: string) => void): Promise<void>;
}

const STYLE = `
  body { padding-right: 21rem; }
  #demo { position: fixed; inset: 0 0 0 auto; width: 21rem; padding: 1rem; overflow-y: auto; display: flex;
    flex-direction: column; gap: 0.75rem; background: var(--caution-wash); font-size: 0.875rem; }
  #demo [role=log] { white-space: pre-wrap; overflow-wrap: anywhere; }`;

/** Draws the demo's own controls beside the app, which is served unchanged. */
export async function addPanel(
  page: Page,
  lines: readonly string[],
  scenes: readonly Scene[],
): Promise<void> {
  let log = Promise.resolve();
  const say = (line: string): void => {
    console.log(line);
    log = log
      .then(() => page.locator('#demo [role=log]').evaluate((box, text) => box.append(`${text}\n\n`), line))
      .catch(() => undefined);
  };
  await page.exposeFunction('playScene', (index: number) =>
    scenes[index]?.play(say).catch((error: unknown) => say(String(error))),
  );
  await page.addInitScript(
    ({ style, lines, labels }) => {
      addEventListener('DOMContentLoaded', () => {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(style);
        document.adoptedStyleSheets = [sheet];
        const log = Object.assign(document.createElement('div'), { role: 'log' });
        const buttons = labels.map((textContent, index) => {
          const button = Object.assign(document.createElement('button'), {
            textContent,
            className: 'outlined',
          });
          button.addEventListener('click', () => {
            log.textContent = '';
            void (globalThis as unknown as { playScene(index: number): Promise<void> }).playScene(index);
          });
          return button;
        });
        const text = lines.map((textContent, index) =>
          Object.assign(document.createElement(index === 0 ? 'h2' : 'p'), { textContent }),
        );
        const panel = Object.assign(document.createElement('aside'), { id: 'demo' });
        panel.append(...text, ...buttons, log);
        document.body.append(panel);
      });
    },
    { style: STYLE, lines, labels: scenes.map(({ label }) => label) },
  );
}
