import { dropSpareRuntime } from '../../packages/voice/src/vite-plugin.ts';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { LOOKS, manifestOf } from './src/looks.ts';
import { OWN_POLICY } from '../../packages/protocol/src/page-headers.ts';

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

const ownPolicy: Plugin = {
  name: 'own-policy',
  transformIndexHtml: (html) =>
    html.replace(
      '<meta charset="utf-8" />',
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${OWN_POLICY}" />`,
    ),
};

export default defineConfig({
  base: './',
  plugins: [
    manifests,
    ownPolicy,
    svelte(),
    dropSpareRuntime(),
    VitePWA({
      // The plugin's own registration is refused by Trusted Types.
      injectRegister: false,
      manifest: false,
      strategies: 'injectManifest',
      srcDir: 'src',
      filename: 'sw.ts',
      injectManifest: { globPatterns: ['**/*.{html,js,css,svg,png,wav,webmanifest}'], rollupFormat: 'iife' },
    }),
  ],
  worker: { format: 'es' },
  // The CSP allows no data: URLs. The one large chunk is the list of common passwords, loaded on demand.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 600, modulePreload: { polyfill: false } },
});
