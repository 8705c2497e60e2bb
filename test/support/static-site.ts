import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { LocalServer } from './local-server.ts';

export const SITE_PATH = '/some/where/';

const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** Serves the built app below a path, with no header but the type. */
export function staticSite(): Promise<LocalServer> {
  return new LocalServer(async ({ url }, response) => {
    const name = url.startsWith(SITE_PATH)
      ? url.slice(SITE_PATH.length).replace(/\?.*/, '') || 'index.html'
      : 'none';
    const bytes = await readFile(new URL(`../../apps/pwa/dist/${name}`, import.meta.url)).catch(
      () => undefined,
    );
    response
      .writeHead(bytes ? 200 : 404, { 'content-type': TYPES[extname(name)] ?? 'application/octet-stream' })
      .end(bytes);
  }).listen();
}
