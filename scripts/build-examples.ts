// Compiles each example connector beside its manifest. Run it with `npx tsx scripts/build-examples.ts`.
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { asc } from './assemblyscript.ts';

const EXAMPLES = fileURLToPath(new URL('../examples', import.meta.url));
const SDK_CONFIG = fileURLToPath(new URL('../packages/connectors/sdk/asconfig.json', import.meta.url));

/** Leaves a package, ready to sign, in `outDir`, which may be `dir` itself. */
export async function buildConnector(dir: string, outDir: string): Promise<void> {
  await mkdir(outDir, { recursive: true });
  const { error, stderr } = await asc.main([
    'assembly/index.ts',
    ...['--baseDir', resolve(dir)],
    ...['--config', SDK_CONFIG],
    ...['--outFile', resolve(outDir, 'connector.wasm')],
  ]);
  if (error) throw new Error(`${dir} does not compile.\n${stderr.toString()}`, { cause: error });
  if (resolve(dir) !== resolve(outDir))
    await copyFile(join(dir, 'manifest.toml'), join(outDir, 'manifest.toml'));
}

if (import.meta.main) {
  for (const entry of await readdir(EXAMPLES, { withFileTypes: true })) {
    if (!entry.isDirectory()) continue;
    const dir = join(EXAMPLES, entry.name);
    await buildConnector(dir, dir);
    console.log(join(dir, 'connector.wasm'));
  }
}
