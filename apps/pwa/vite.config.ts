import { dropSpareRuntime } from '../../packages/voice/src/vite-plugin.ts';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

export default defineConfig({
  plugins: [
    svelte(),
    dropSpareRuntime(),
    VitePWA({
      // The plugin's own registration is refused by Trusted Types.
      injectRegister: false,
      manifest: {
        id: '/',
        name: 'Notes',
        short_name: 'Notes',
        description: 'Simple notes.',
        display: 'standalone',
        background_color: '#f7f5f0',
        theme_color: '#f7f5f0',
        icons: [
          { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
          { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
          { src: 'icon-full-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
        ],
      },
      // An update waits until every window is closed, so that it never interrupts a note.
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,wav}'],
        inlineWorkboxRuntime: true,
        clientsClaim: true,
      },
    }),
  ],
  worker: { format: 'es' },
  // The CSP allows no data: URLs. The one large chunk is the list of common passwords, loaded on demand.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 600, modulePreload: { polyfill: false } },
});
