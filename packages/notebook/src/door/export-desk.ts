import { consuming, type Store } from '@sayso/crypto';
import { sign, storedSigningKey } from '@sayso/crypto/signing';
import { SaysoError, type ExportFacts, type Handlers } from '@sayso/protocol';
import { MANIFEST_START } from '../export/signs.ts';
import type { NotebookService } from '../service.ts';

/** One page's exports. Each needs the passphrase, is recorded first, and gets at most one signature. */
export function exportHandlers(
  store: Store,
  service: NotebookService,
  record: (facts: ExportFacts) => Promise<void>,
): Handlers<'export.begin' | 'export.sign'> {
  let maySign = false;
  return {
    'export.begin': async ({ passphrase, ...facts }) => {
      await service.confirmPassphrase(passphrase);
      await record(facts);
      maySign = facts.format === 'bundle';
    },
    'export.sign': async ({ bytes }) => {
      const isManifest =
        new TextDecoder().decode(bytes.subarray(0, MANIFEST_START.length)) === MANIFEST_START;
      if (!maySign || !isManifest) throw new SaysoError('forbidden', 'That export was not begun.');
      maySign = false;
      return consuming(await storedSigningKey(store, 'bundles'), (key) => Promise.resolve(sign(key, bytes)));
    },
  };
}
