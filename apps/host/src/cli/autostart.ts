import { readConfig } from '../config.ts';
import { addService, hasService, removeService } from '../service/user-service.ts';

export async function autostart(folder: string, isRemoving: boolean): Promise<void> {
  if (isRemoving) {
    if (!hasService(folder)) {
      console.log('Sayso was not set to start by itself.');
      return;
    }
    await removeService(folder);
    console.log('Sayso no longer starts by itself.');
    return;
  }
  // A service would fail on a mistake in it, unseen.
  const { port } = await readConfig(folder);
  console.log(
    `Sayso now starts when you log in, locked, at http://localhost:${port}. This is set in ${await addService(folder)}.`,
  );
  console.log(
    'That file shows that Sayso is installed. "sayso autostart --remove" and a wipe each remove it.',
  );
}
