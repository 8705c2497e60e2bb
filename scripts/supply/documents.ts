import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { labelOf, type Component } from './components.ts';
import { lockedAt } from './lockfile.ts';

export const SBOM_FILE = 'sbom.cdx.json';
const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

export interface Sbom {
  components: { name: string; licenses: [{ expression: string }] }[];
}

/** CycloneDX, without the optional time and serial number, which would make every build differ. */
function sbomOf(components: Component[]): string {
  const { name, version, license } = lockedAt('');
  const sbom = {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    version: 1,
    metadata: { component: { type: 'application', name, version, licenses: [{ expression: license }] } },
    components: components.map((component) => ({
      'bom-ref': labelOf(component),
      type: component.type,
      name: component.name,
      version: component.version,
      description: component.description,
      purl: component.purl,
      hashes: component.hash && [component.hash],
      licenses: [{ expression: component.licence }],
    })),
  };
  return `${JSON.stringify(sbom, null, 2)}\n`;
}

async function noticesOf(components: Component[]): Promise<string> {
  const own = `${await readFile('LICENSE', 'utf8')}\nThis software includes the works below, each under its own terms.`;
  const others = components.map((component) =>
    [`${labelOf(component)} (${component.licence})`, component.description, component.notice.trim()]
      .filter(Boolean)
      .join('\n\n'),
  );
  return `${[own, ...others].join(`\n\n${'='.repeat(80)}\n`)}\n`;
}

export async function writeDocuments(components: Component[], folders: string[]): Promise<void> {
  for (const folder of folders) {
    await writeFile(join(folder, SBOM_FILE), sbomOf(components));
    await writeFile(join(folder, NOTICES_FILE), await noticesOf(components));
  }
}
