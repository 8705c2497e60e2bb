import { dropSpareRuntime } from '../../packages/voice/src/vite-plugin.ts';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { LOOKS, manifestOf } from './src/looks.ts';

const manifests: Plugin = {
  name: 'manifests',
  generateBundle() {
    for (const [profile, { manifest }] of Object.entries(LOOKS))
      this.emitFile({
        type: 'asset',
        fileName: manifest,
        source: JSON.stringify(manifestOf(profile as keyof typeof LOOKS)),
      });
  },
};

export default defineConfig({
  base: './',
  plugins: [
    manifests,
    svelte(),
    dropSpareRuntime(),
    VitePWA({
      // The plugin's own registration is refused by Trusted Types.
      injectRegister: false,
      manifest: false,
      // An update waits until every window is closed, so that it never interrupts a note.
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,wav,webmanifest}'],
        inlineWorkboxRuntime: true,
        clientsClaim: true,
      },
    }),
  ],
  worker: { format: 'es' },
  // The CSP allows no data: URLs. The one large chunk is the list of common passwords, loaded on demand.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 600, modulePreload: { polyfill: false } },
});
