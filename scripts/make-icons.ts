// Draws the manifests' PNG icons from the SVG ones. Run it with `npx tsx scripts/make-icons.ts`.
import { readFile } from 'node:fs/promises';
import { chromium } from '@playwright/test';
import { PROFILES } from '@sayso/protocol/outward';
import { findChromium, QUIET_FLAGS } from './chromium.ts';

const FOLDER = 'apps/pwa/public/icons';

const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_FLAGS });
for (const profile of PROFILES) {
  const rounded = await readFile(`${FOLDER}/${profile}.svg`, 'utf8');
  const icons = [
    { name: '192', size: 192, svg: rounded },
    { name: '512', size: 512, svg: rounded },
    // Launchers cut their own shape out of this one.
    { name: 'full', size: 512, svg: rounded.replace(' rx="22"', '') },
  ];
  for (const { name, size, svg } of icons) {
    const page = await browser.newPage({ viewport: { width: size, height: size } });
    await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
    await page.screenshot({ path: `${FOLDER}/${profile}-${name}.png`, omitBackground: true });
  }
}
await browser.close();
