// Draws the manifest's PNG icons from icon.svg. Run it with `npx tsx scripts/make-icons.ts`.
import { readFile } from 'node:fs/promises';
import { chromium } from '@playwright/test';
import { findChromium, QUIET_FLAGS } from './chromium.ts';

const FOLDER = 'apps/pwa/public';
const rounded = await readFile(`${FOLDER}/icon.svg`, 'utf8');
const icons = [
  { name: 'icon-192', size: 192, svg: rounded },
  { name: 'icon-512', size: 512, svg: rounded },
  // Launchers cut their own shape out of this one.
  { name: 'icon-full-512', size: 512, svg: rounded.replace(' rx="22"', '') },
];

const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
for (const { name, size, svg } of icons) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
  await page.screenshot({ path: `${FOLDER}/${name}.png`, omitBackground: true });
}
await browser.close();
