import { writeFile } from 'node:fs/promises';
import { build as bundle } from 'rolldown';
import { PLUGIN_NAME } from '../apps/dsh-plugin/src/tab-wire.ts';
import root from '../package.json' with { type: 'json' };
import { recordPackages } from './supply/shipped.ts';

const MANIFEST = {
  name: PLUGIN_NAME,
  version: root.version,
  private: true,
  type: 'module',
  main: './host.js',
  exports: { '.': './host.js', './client': './client.js', './package.json': './package.json' },
  dsh: {
    // `sayso dsh install` writes this file.
    bundle: { patch: './cordis.patch.yml' },
    client: { platform: 'web', inject: ['@deepseek-ai/dsh-client-ui-conversation'] },
  },
};

/** Makes a package that DSH can load, with no dependencies. */
export async function buildDshPlugin(folder: string): Promise<void> {
  await bundle({
    input: 'apps/dsh-plugin/src/host/index.ts',
    platform: 'node',
    plugins: [recordPackages],
    output: { file: `${folder}/host.js`, format: 'esm' },
  });
  await bundle({
    input: 'apps/dsh-plugin/src/client/index.ts',
    platform: 'browser',
    plugins: [recordPackages],
    output: {
      file: `${folder}/client.js`,
      format: 'cjs',
      postBanner: `window.__ModuleLoader__.load({ id: '${PLUGIN_NAME}', factory() {\nconst exports = {};`,
      postFooter: 'return exports;\n} });',
    },
  });
  await writeFile(`${folder}/package.json`, `${JSON.stringify(MANIFEST, null, 2)}\n`);
}
