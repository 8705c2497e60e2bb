import { resolve } from 'node:path';
import { parseManifest } from '@sayso/connectors/manifest';
import { capabilitiesOf } from '@sayso/policy/capabilities';
import { askHost } from '../adapters/local-client.ts';
import { readPackageFolder } from '../connectors/package-folder.ts';
import { withSecretInput } from './secret-input.ts';
import { awaitApproval } from './await-approval.ts';

export async function install(dataFolder: string, folder: string, keepsKeys: boolean): Promise<void> {
  const { name, capabilities = [] } = parseManifest((await readPackageFolder(folder)).manifest);
  const wanted = keepsKeys ? [] : capabilitiesOf(capabilities, 'KeychainRead');
  const keys: Record<string, string> = {};
  if (wanted.length > 0) {
    await withSecretInput(async (input) => {
      for (const { key, host } of wanted) keys[key] = await input.ask(`Key "${key}" for ${host}`);
    });
  }
  await awaitApproval(
    askHost(dataFolder, { ask: 'install', folder: resolve(folder), keys }),
    `Installed ${name}.`,
  );
}

export function addBot(dataFolder: string, file: string): Promise<void> {
  return awaitApproval(
    askHost(dataFolder, { ask: 'bot', file: resolve(file) }),
    'The bot is approved. It runs while Sayso is unlocked.',
  );
}
