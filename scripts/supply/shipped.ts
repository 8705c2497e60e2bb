import { relative, sep } from 'node:path';
import type { Plugin } from 'rolldown';
import { locate, lockedAt, withDependencies } from './lockfile.ts';

/** These find files of their own beside their code, so they ship whole instead of being bundled. */
export const EXTERNALS = Object.keys(lockedAt('').dependencies ?? {});

const bundled = new Set<string>();

/** Every bundle that ships needs this plugin, or its libraries are missing from the SBOM and the notices. */
export const recordPackages = {
  name: 'record-packages',
  generateBundle(_options, files) {
    for (const id of Object.values(files).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))) {
      const path = relative('.', id.replace(/^\0/, '')).replaceAll(sep, '/');
      // A `node_modules` deeper inside a package holds what its authors copied in, and counts as that package.
      const folder = /^.*?(node_modules\/(@[^/]+\/)?[^/]+\/)+/.exec(path)?.[0];
      if (folder) bundled.add(folder.slice(0, -1));
    }
  },
} satisfies Plugin;

/** The folders of all the packages whose code ships. Call it after the last bundle is made. */
export function shippedPackages(): string[] {
  // The service worker has a build of its own, which inherits no plugins.
  const serviceWorker = locate('workbox-precaching', 'apps/pwa');
  const whole = withDependencies([serviceWorker, ...EXTERNALS.map((name) => locate(name))]);
  return [...new Set([...bundled, ...whole])];
}
