import inspector from 'node:inspector';
import { join } from 'node:path';
import { Argument, Command, CommanderError, InvalidArgumentError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { dataFolder, PWA_FOLDER } from './adapters/paths.ts';
import type { ProviderName, ProviderOptions } from './cli/provider.ts';
import type { RunOptions } from './cli/run.ts';
import type { StartOptions } from './cli/start.ts';
import { failureOf } from '@sayso/protocol/failure';
import { addConnectorCommands } from './cli/connector-commands.ts';
import { addAgentCommands } from './hook/commands.ts';

// Without a listener, SIGUSR1 opens Node's inspector, and any local process could read the keys through it.
process.on('SIGUSR1', () => undefined);
// One may have been opened already, by a signal during start-up or by NODE_OPTIONS.
if (inspector.url()) inspector.close();

// A reader that has gone, as with `| head`, is no reason for a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => (process.exitCode ??= 1));

function parsePort(text: string): number {
  const port = /^\d+$/.test(text) ? Number(text) : 0;
  if (port < 1 || port > 65_535) throw new InvalidArgumentError('A port is a whole number from 1 to 65535.');
  return port;
}

function parseSeconds(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number of seconds.');
  return Number(text);
}

function addVariable(text: string, earlier: string[]): string[] {
  if (!/^[A-Za-z_]\w*=/.test(text)) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return [...earlier, text];
}

const program = new Command('sayso')
  .description(manifest.description)
  .version(manifest.version)
  .option('--data <folder>', 'the data folder (or set SAYSO_HOME)')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

const folder = (): string => dataFolder(program.opts<{ data?: string }>().data);

// Each command loads its own code, so that none waits for another's libraries.
program
  .command('start')
  .description('serve the app, and print its link')
  .option('--port <number>', 'the port (default: 4870)', parsePort)
  .option('--no-open', 'do not open a browser')
  .option('--wait', 'if Sayso is running already, take over when it stops')
  .option('--ephemeral', 'keep everything in memory, and lose it on stopping')
  .action(async (options: StartOptions) => (await import('./cli/start.ts')).start(folder(), options));

program
  .command('autostart')
  .description('keep Sayso running, and so its port held, from each login')
  .option('--remove', 'stop that', false)
  .action(async ({ remove }: { remove: boolean }) =>
    (await import('./cli/autostart.ts')).autostart(folder(), remove),
  );

program
  .command('doctor')
  .description('check this installation; exit 1 on a problem')
  .action(async () => {
    process.exitCode = await (await import('./cli/doctor.ts')).doctor(folder());
  });

program
  .command('init')
  .description('create a vault')
  .action(async () => (await import('./cli/vault.ts')).init(folder()));

const vault = program.command('vault').description('look after the vault');
vault
  .command('check')
  .description('open the vault and verify every block, changing nothing')
  .action(async () => (await import('./cli/vault.ts')).check(folder()));
vault
  .command('repair')
  .description('mend what can be mended, and carry on with what is whole')
  .action(async () => (await import('./cli/vault.ts')).repair(folder()));

vault
  .command('duress-setup')
  .description('make a second vault, destroying whatever another passphrase opens')
  .action(async () => (await import('./cli/vault.ts')).setUpDuress(folder()));

program
  .command('hide')
  .description('cover every window and lock')
  .action(async () => (await import('./cli/panic.ts')).hide(folder()));

program
  .command('panic')
  .description('wipe both vaults and the settings, for good, without asking')
  .action(async () => (await import('./cli/panic.ts')).panic(folder()));

program
  .command('backup')
  .description('write both vaults to one encrypted file, and prove that it opens')
  .requiredOption('--to <file>', 'a new file outside the data folder')
  .action(async ({ to }: { to: string }) => (await import('./cli/backup.ts')).backUp(folder(), to));

const travel = program.command('travel').description('leave nothing on this device, and get it back');
travel
  .command('prepare')
  .description('back up, prove the backup, and only then wipe')
  .requiredOption('--backup-to <file>', 'a new file outside the data folder')
  .action(async ({ backupTo }: { backupTo: string }) =>
    (await import('./cli/backup.ts')).prepareTravel(folder(), backupTo),
  );
travel
  .command('restore')
  .description('restore a backup where there is no vault')
  .requiredOption('--from <file>', 'the backup')
  .action(async ({ from }: { from: string }) => (await import('./cli/backup.ts')).restore(folder(), from));

program
  .command('disguise')
  .description('choose how the app looks')
  .argument('<profile>', 'notes, calculator, files or sayso')
  .option('--title <text>', 'the window title')
  .action(async (profile: string, { title }: { title?: string }) =>
    (await import('./cli/outward.ts')).disguise(folder(), profile, title),
  );

program
  .command('shortcut')
  .description('bind "sayso hide" to a key that works in any window')
  .argument('[keys]', 'such as Ctrl+Shift+H')
  .option('--remove', 'unbind it', false)
  .action(async (keys: string | undefined, { remove }: { remove: boolean }) =>
    (await import('./cli/outward.ts')).shortcut(folder(), keys, remove),
  );

program
  .command('transcribe')
  .description('print one line of text for each WAV file, recognised on this device')
  .argument('<file...>')
  .action(async (files: string[]) => {
    process.exitCode = await (
      await import('./cli/transcribe.ts')
    ).transcribe(files, join(PWA_FOLDER, 'models'));
  });

program
  .command('run')
  .description('ask to run a command; once a passkey approves it, pass on its output and exit code')
  .usage('[options] -- <command...>')
  .argument('<command...>')
  .option(
    '--env <NAME=VALUE>',
    'add a variable, which is shown for approval (can be repeated)',
    addVariable,
    [],
  )
  .option('--timeout <seconds>', 'stop it sooner than the usual limit', parseSeconds)
  .option('--name <name>', 'who is asking, shown as a claim', 'sayso run')
  .action(async (argv: [string, ...string[]], options: RunOptions, command: Command) => {
    // Otherwise an option of the command could be taken for one of ours, and silently dropped.
    const afterDashes = process.argv.slice(process.argv.indexOf('--') + 1);
    if (afterDashes.length !== argv.length)
      command.error('error: put -- before the command: sayso run -- COMMAND');
    process.exitCode = await (await import('./cli/run.ts')).run(folder(), argv, options);
  });

program
  .command('provider')
  .description(
    'models: qwen for a voice turn; openai (or any compatible server) or anthropic for the assistant',
  )
  .command('add')
  .description('ask to add a provider; the API key is read from the terminal or standard input')
  .addArgument(new Argument('<provider>').choices(['qwen', 'openai', 'anthropic']))
  .option('--region <region>', 'singapore (the default) or beijing')
  .option('--workspace <id>', 'a Model Studio workspace')
  .option('--model <model>', 'the model (for qwen, default: qwen-audio-3.0-realtime-flash)')
  .option('--voice <voice>', 'the voice (default: one of the model’s own)')
  .option('--endpoint <url>', 'the server’s address; for qwen, only a relay on this computer')
  .option('--proxy <url>', 'a SOCKS5 proxy on this computer, such as Tor’s socks5://127.0.0.1:9050')
  .action(async (provider: ProviderName, options: ProviderOptions) =>
    (await import('./cli/provider.ts')).addProvider(folder(), provider, options),
  );

program
  .command('scan')
  .description('find credentials, personal data and prompt injection in standard input; exit 1 if any')
  .option(
    '--name <name>',
    'a name to find too (can be repeated)',
    (name, all: string[]) => [...all, name],
    [],
  )
  .action(async ({ name }: { name: string[] }) => {
    process.exitCode = await (await import('./cli/scan.ts')).scan(name);
  });

program
  .command('verify')
  .description('check an exported bundle or a receipt, with no host, vault or network')
  .argument('<file>')
  .option('--key <fingerprint>', 'the key that must have signed it, as the app shows it')
  .option('--origin <url>', 'where it must have been signed, such as http://localhost:4870')
  .action(async (file: string, expected: { key?: string; origin?: string }) =>
    (await import('./cli/verify.ts')).verify(file, expected),
  );

const dsh = program.command('dsh').description('the plugin for DeepSeek Harness');
dsh
  .command('install')
  .description('add it to DSH’s web profile, or update it; needs dsh and pnpm on the PATH')
  .action(async () => (await import('./cli/dsh.ts')).install(folder()));
dsh
  .command('remove')
  .description('take it out again')
  .action(async () => (await import('./cli/dsh.ts')).remove());

addConnectorCommands(program, folder);
addAgentCommands(program, folder);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(failureOf(error).message);
    process.exitCode = 1;
  }
}
