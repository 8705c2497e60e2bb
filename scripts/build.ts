import { chmod, rm } from 'node:fs/promises';
import { build as bundle } from 'rolldown';
import { build as buildSite } from 'vite';
import { buildDshPlugin } from './build-dsh-plugin.ts';
import { copyModels } from './models.ts';
import { componentsOf } from './supply/components.ts';
import { writeDocuments } from './supply/documents.ts';
import { EXTERNALS, recordPackages, shippedPackages } from './supply/shipped.ts';

await rm('apps/host/dist', { recursive: true, force: true });
await bundle({
  input: {
    sayso: 'apps/host/src/sayso.ts',
    'feed-worker': 'apps/host/src/connectors/feed-worker.ts',
    crier: 'apps/host/src/safety/crier.ts',
    'sandbox-worker': 'apps/host/src/adapters/sandbox-worker.ts',
  },
  platform: 'node',
  external: [
    ...EXTERNALS,
    // Fastify loads these only for JSON schemas and injected requests, and the host uses none.
    /^(@fastify\/(ajv|fast-json-stringify)-compiler|light-my-request)$/,
  ],
  plugins: [recordPackages],
  // Its CommonJS build loads its parts in a way that a bundler cannot follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  transform: { target: 'node26' },
  output: { dir: 'apps/host/dist', format: 'esm' },
});
await chmod('apps/host/dist/sayso.js', 0o755);
await buildDshPlugin('apps/host/dist/dsh-plugin');

await buildSite({
  root: 'apps/pwa',
  logLevel: 'warn',
  plugins: [recordPackages],
  worker: { plugins: () => [recordPackages] },
});
await copyModels('apps/pwa/dist/models');

await writeDocuments(componentsOf(shippedPackages()), ['.', 'apps/pwa/dist']);
