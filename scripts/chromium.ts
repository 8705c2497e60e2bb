import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome-stable',
  'google-chrome',
  'chromium.exe',
  'chrome.exe',
];

/** Keeps the browser from calling its makers while tests run. */
export const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
];

/** SAYSO_CHROMIUM if it is set, else the first on PATH, else Playwright's own. */
export function findChromium(): string | undefined {
  const chosen = process.env.SAYSO_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`SAYSO_CHROMIUM names ${chosen}, which does not exist.`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [chosen, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}

/** Makes a WAV file the microphone, played once from the start each time it is opened. */
export function microphoneFlags(wavPath: string): string[] {
  return ['--use-fake-device-for-media-stream', `--use-file-for-fake-audio-capture=${wavPath}%noloop`];
}
