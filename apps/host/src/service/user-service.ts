import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { SaysoError } from '@sayso/protocol/errors';
import { askSystem } from '../adapters/own-programs.ts';
import { COMMAND, markOfFolder, setting } from '../adapters/paths.ts';

interface Manager {
  readonly name: string;
  file(id: string): string;
  text(id: string, argv: readonly string[]): string;
  /** Resolves with whether it worked. */
  enable(id: string): Promise<boolean>;
  /** So that it does not start at the next login. A host that is running carries on. */
  forget(id: string): Promise<void>;
  stop(id: string): Promise<unknown>;
}

const forSystemd = (word: string): string => `"${word.replace(/["\\]/g, '\\$&').replace(/[%$]/g, '$&$&')}"`;
const forXml = (word: string): string =>
  word.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const units = (): string => join(setting('XDG_CONFIG_HOME') ?? join(homedir(), '.config'), 'systemd', 'user');
const systemctl = async (...args: string[]): Promise<boolean> =>
  (await askSystem('systemctl', '--user', ...args)) !== undefined;

const systemd: Manager = {
  name: 'systemd',
  file: (id) => join(units(), `${id}.service`),
  // Its output is dropped, since the journal would keep the app's name and a set-up link.
  text: (_id, argv) => `[Unit]
Description=Notes
StartLimitIntervalSec=0

[Service]
ExecStart=${argv.map(forSystemd).join(' ')}
Restart=always
RestartSec=2
StandardOutput=null
StandardError=null
LimitCORE=0

[Install]
WantedBy=default.target
`,
  enable: async (id) => (await systemctl('daemon-reload')) && systemctl('enable', '--now', `${id}.service`),
  forget: (id) => rm(join(units(), 'default.target.wants', `${id}.service`), { force: true }),
  stop: async (id) => [await systemctl('stop', `${id}.service`), await systemctl('daemon-reload')],
};

const domain = (): string => `gui/${process.getuid?.() ?? ''}`;

const launchd: Manager = {
  name: 'launchd',
  file: (id) => join(homedir(), 'Library', 'LaunchAgents', `${id}.plist`),
  text: (id, argv) => `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
<key>Label</key><string>${id}</string>
<key>ProgramArguments</key><array>${argv.map((word) => `<string>${forXml(word)}</string>`).join('')}</array>
<key>KeepAlive</key><true/>
</dict></plist>
`,
  enable: async (id) =>
    ((await askSystem('launchctl', 'print', `${domain()}/${id}`)) ??
      (await askSystem('launchctl', 'bootstrap', domain(), launchd.file(id)))) !== undefined,
  forget: () => Promise.resolve(),
  stop: (id) => askSystem('launchctl', 'bootout', `${domain()}/${id}`),
};

/** Windows has no service manager that a user can use without rights, so this starts at login and is not restarted. */
const startupFolder: Manager = {
  name: 'the Startup folder',
  file: (id) =>
    join(
      setting('APPDATA') ?? homedir(),
      'Microsoft',
      'Windows',
      'Start Menu',
      'Programs',
      'Startup',
      `${id}.cmd`,
    ),
  text: (_id, argv) =>
    `@chcp 65001 >nul\r\n@start "Notes" /min ${argv.map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ')}\r\n`,
  enable: () => Promise.resolve(true),
  forget: () => Promise.resolve(),
  stop: () => Promise.resolve(),
};

const manager =
  process.platform === 'win32' ? startupFolder : process.platform === 'darwin' ? launchd : systemd;
const idOf = (folder: string): string => `notes-${markOfFolder(folder).slice(0, 8)}`;

export function hasService(folder: string): boolean {
  return existsSync(manager.file(idOf(folder)));
}

/** Gives the file that it wrote. */
export async function addService(folder: string): Promise<string> {
  const id = idOf(folder);
  const argv = [process.execPath, COMMAND, '--data', folder, 'start', '--no-open', '--wait'];
  if (argv.some((word) => /\p{Cc}/u.test(word)))
    throw new SaysoError('bad_request', 'A path with a control character cannot go in a service.');
  const file = manager.file(id);
  const earlier = await readFile(file).catch(() => undefined);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, manager.text(id, argv), { mode: 0o600 });
  if (await manager.enable(id)) return file;
  await (earlier ? writeFile(file, earlier) : forgetService(folder));
  throw new SaysoError(
    'no_desktop',
    `${manager.name} did not take the service, so nothing was changed. Run this from inside your desktop session.`,
  );
}

export async function forgetService(folder: string): Promise<void> {
  await manager.forget(idOf(folder));
  await rm(manager.file(idOf(folder)), { force: true });
}

export async function removeService(folder: string): Promise<void> {
  await forgetService(folder);
  await manager.stop(idOf(folder));
}
