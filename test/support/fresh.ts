import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Client, draftOf } from './client.ts';
import { Sayso } from './sayso.ts';

export const SECOND = 'quiet second words here';
export const BACKUP = 'söme backup words here';

export const hasProgram = (name: string) => existsSync(`/usr/bin/${name}`);

/** Removed when the test ends. */
export function fresh(): Sayso {
  const sayso = new Sayso();
  onTestFinished(() => sayso.remove());
  return sayso;
}

/** A running host with one note, and the session that wrote it. */
export async function withNote(text = 'The first note') {
  const sayso = await (await fresh().init()).start();
  const client = await Client.unlock(sayso);
  await client.call('notes.save', draftOf(text));
  return { sayso, client };
}

export function filesOf({ folder }: Sayso) {
  return { vault: readFileSync(join(folder, 'vault')), store: readFileSync(join(folder, 'store')) };
}

export function isSame(a, b) {
  return a.vault.equals(b.vault) && a.store.equals(b.store);
}
