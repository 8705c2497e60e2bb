import { SaysoError } from '@sayso/protocol/errors';
import { askHostOnce } from '../adapters/local-client.ts';

/** For commands that work on the data folder, which such a host is not showing. */
export async function refuseBesideEphemeralHost(folder: string): Promise<void> {
  if ((await askHostOnce(folder, { ask: 'mode' }))?.isEphemeral)
    throw new SaysoError(
      'in_use',
      'Sayso is running in ephemeral mode. Do this in the app, or stop it first. Nothing was changed.',
    );
}
