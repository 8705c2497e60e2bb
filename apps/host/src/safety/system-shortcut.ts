import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { SaysoError } from '@sayso/protocol/errors';
import { partsOfShortcut } from '@sayso/protocol/shortcut';
import { askDesktop } from '../adapters/own-programs.ts';
import { COMMAND, markOfFolder, setting } from '../adapters/paths.ts';

/** What the desktop's list of shortcuts shows. */
const LABEL = 'Clear screen';

interface Desktop {
  bind(id: string, shortcut: string, argv: readonly string[]): Promise<void>;
  unbind(id: string): Promise<void>;
}

const forShell = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** JSON's strings and arrays are also GVariant's, which both tools read. */
const variant = JSON.stringify;

const GNOME_LIST = ['org.gnome.settings-daemon.plugins.media-keys', 'custom-keybindings'] as const;
const gnomePath = (id: string): string =>
  `/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/${id}/`;
const gnomeSchema = (id: string): string => `${GNOME_LIST[0]}.custom-keybinding:${gnomePath(id)}`;

async function listInGnome(id: string, isListed: boolean): Promise<void> {
  const others = [...(await askDesktop('gsettings', 'get', ...GNOME_LIST)).matchAll(/'([^']+)'/g)]
    .map(([, path]) => path)
    .filter((path) => path !== gnomePath(id));
  await askDesktop(
    'gsettings',
    'set',
    ...GNOME_LIST,
    variant(isListed ? [...others, gnomePath(id)] : others),
  );
}

const gnome: Desktop = {
  async bind(id, shortcut, argv) {
    const { modifiers, key } = partsOfShortcut(shortcut);
    const names = { Ctrl: '<Control>', Alt: '<Alt>', Shift: '<Shift>', Meta: '<Super>' };
    const binding =
      modifiers.map((each) => names[each]).join('') + (key.length === 1 ? key.toLowerCase() : key);
    for (const [name, value] of Object.entries({
      name: LABEL,
      command: argv.map(forShell).join(' '),
      binding,
    }))
      await askDesktop('gsettings', 'set', gnomeSchema(id), name, variant(value));
    await listInGnome(id, true);
    // With no session bus, gsettings saves nothing and still reports success.
    if (!(await askDesktop('gsettings', 'get', ...GNOME_LIST)).includes(gnomePath(id)))
      throw new SaysoError(
        'no_desktop',
        'GNOME did not keep the shortcut. Run this from inside the desktop.',
      );
  },
  async unbind(id) {
    await listInGnome(id, false);
    await askDesktop('gsettings', 'reset-recursively', gnomeSchema(id));
  },
};

const kdeEntry = (id: string): string =>
  join(setting('XDG_DATA_HOME') ?? join(homedir(), '.local', 'share'), 'kglobalaccel', `${id}.desktop`);

function askKde(method: string, ...args: string[]): Promise<string> {
  const target = ['--dest', 'org.kde.kglobalaccel', '--object-path', '/kglobalaccel'];
  return askDesktop(
    'gdbus',
    'call',
    '--session',
    ...target,
    '--method',
    `org.kde.KGlobalAccel.${method}`,
    ...args,
  );
}

function qtCodeOf(shortcut: string): number {
  const { modifiers, key } = partsOfShortcut(shortcut);
  const bits = { Shift: 0x02000000, Ctrl: 0x04000000, Alt: 0x08000000, Meta: 0x10000000 };
  const code = key.length === 1 ? key.charCodeAt(0) : 0x0100002f + Number(key.slice(1));
  return modifiers.reduce((sum, each) => sum + bits[each], code);
}

/** Quoted for an Exec line, then escaped again for the file. */
const forDesktopEntry = (word: string): string =>
  `"${word.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%')}"`
    .replaceAll('\\', '\\\\')
    .replaceAll('\n', '\\n');

/** In use now, and replacing whatever was saved. */
const KDE_FLAGS = '6';

const kde: Desktop = {
  async bind(id, shortcut, argv) {
    const lines = [
      '[Desktop Entry]',
      'Type=Application',
      `Name=${LABEL}`,
      `Exec=${argv.map(forDesktopEntry).join(' ')}`,
      'NoDisplay=true',
      'StartupNotify=false',
      'X-KDE-GlobalAccel-CommandShortcut=true',
    ];
    await mkdir(dirname(kdeEntry(id)), { recursive: true });
    await writeFile(kdeEntry(id), `${lines.join('\n')}\n`);
    const action = variant([`${id}.desktop`, '_launch', LABEL, LABEL]);
    const code = String(qtCodeOf(shortcut));
    await askKde('doRegister', action);
    if (!(await askKde('setShortcut', action, `[${code}]`, KDE_FLAGS)).includes(code))
      throw new SaysoError('no_desktop', `KDE already uses ${shortcut} for something else. Choose another.`);
  },
  async unbind(id) {
    await askKde('unregister', variant(`${id}.desktop`), variant('_launch')).finally(() =>
      rm(kdeEntry(id), { force: true }),
    );
  },
};

function currentDesktop(): Desktop | undefined {
  const name = setting('XDG_CURRENT_DESKTOP') ?? '';
  if (/\bKDE\b/i.test(name)) return kde;
  return /\bGNOME\b/i.test(name) ? gnome : undefined;
}

const idOf = (folder: string): string => `custom-${markOfFolder(folder).slice(0, 8)}`;
const hideArguments = (folder: string): string[] => [process.execPath, COMMAND, '--data', folder, 'hide'];

/** Returns nothing if it is bound, and otherwise the command for the person to bind. */
export async function bindShortcut(folder: string, shortcut: string): Promise<string | undefined> {
  const desktop = currentDesktop();
  const argv = hideArguments(folder);
  if (!desktop) return argv.map(process.platform === 'win32' ? (word) => `"${word}"` : forShell).join(' ');
  await desktop.bind(idOf(folder), shortcut, argv);
  return undefined;
}

export async function unbindShortcut(folder: string): Promise<void> {
  // From outside the desktop, as over SSH, either may have it.
  const desktop = currentDesktop();
  const outcomes = await Promise.allSettled(
    (desktop ? [desktop] : [gnome, kde]).map((each) => each.unbind(idOf(folder))),
  );
  if (outcomes.every(({ status }) => status === 'rejected'))
    throw new SaysoError(
      'no_desktop',
      'The desktop could not be reached. Remove the shortcut in its keyboard settings.',
    );
}
