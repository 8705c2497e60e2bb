import {
  profile as profileSchema,
  SaysoError,
  shortcut as shortcutSchema,
  title as titleSchema,
  type Outward,
} from '@sayso/protocol';
import type { ZodType } from 'zod';
import { askHostOnce } from '../adapters/local-client.ts';
import { saveOutward } from '../config-edit.ts';
import { readConfig } from '../config.ts';
import { bindShortcut, unbindShortcut } from '../safety/system-shortcut.ts';
import { refuseBesideEphemeralHost } from './ephemeral.ts';

function checked<T>(name: string, schema: ZodType<T>, text: string): T {
  const { data, error } = schema.safeParse(text);
  if (error)
    throw new SaysoError('bad_request', `The ${name} ${error.issues[0]?.message ?? 'is not valid'}.`);
  return data;
}

async function save(folder: string, changes: Partial<Outward>): Promise<void> {
  await saveOutward(folder, changes);
  await askHostOnce(folder, { ask: 'reread_config' });
}

export async function disguise(folder: string, profile: string, title = ''): Promise<void> {
  await refuseBesideEphemeralHost(folder);
  await save(folder, {
    profile: checked('disguise', profileSchema, profile),
    title: checked('title', titleSchema, title),
  });
  console.log(
    'Changed. An app that is already installed keeps its name and icon: remove it, and install it again.',
  );
}

function stepsFor(shortcut: string, command: string): string[] {
  if (process.platform === 'darwin') {
    return [
      '1. Open the Shortcuts app. Under Settings, Advanced, turn on "Allow Running Scripts".',
      `2. Make a new shortcut with the action "Run Shell Script", and give it this: ${command}`,
      `3. Under its Details, choose "Add Keyboard Shortcut", and press ${shortcut}.`,
    ];
  }
  if (process.platform === 'win32') {
    return [
      '1. Right-click the desktop, and choose New, Shortcut.',
      `2. Give it this location, and any name: ${command}`,
      `3. In its Properties, set Run to Minimized, click "Shortcut key", and press ${shortcut}.`,
    ];
  }
  return [`In your desktop’s keyboard settings, add a custom shortcut for ${shortcut} that runs: ${command}`];
}

export async function shortcut(folder: string, keys: string | undefined, remove: boolean): Promise<void> {
  if (remove) {
    await unbindShortcut(folder);
    await save(folder, { isShortcutSystemWide: false });
    console.log('The shortcut now works only inside the app’s window.');
    return;
  }
  const hideShortcut =
    keys === undefined
      ? (await readConfig(folder)).outward.hideShortcut
      : checked('shortcut', shortcutSchema, keys);
  const command = await bindShortcut(folder, hideShortcut);
  await save(folder, { hideShortcut, isShortcutSystemWide: !command });
  console.log(
    command
      ? ['Sayso cannot bind a key on this desktop by itself.', ...stepsFor(hideShortcut, command)].join('\n')
      : `${hideShortcut} now hides Sayso from any window. It shows in the desktop’s keyboard settings.`,
  );
}
