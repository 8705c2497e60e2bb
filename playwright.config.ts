import { resolve } from 'node:path';
import { defineConfig } from '@playwright/test';
import { findChromium, microphoneFlags, QUIET_FLAGS } from './scripts/chromium.ts';

export default defineConfig({
  testDir: 'e2e',
  // Speech is recognised in real time, so journeys do not share the processor.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    actionTimeout: 20_000,
    permissions: ['microphone'],
    launchOptions: {
      executablePath: findChromium(),
      args: [...QUIET_FLAGS, ...microphoneFlags(resolve('apps/pwa/public/sample.wav'))],
    },
  },
});
