import type { Command } from 'commander';

export function addConnectorCommands(program: Command, folder: () => string): void {
  const connector = program.command('connector').description('write, sign, check and install connectors');
  connector
    .command('new')
    .description('start an AssemblyScript connector in a new folder')
    .argument('<dir>')
    .action(async (dir: string) => (await import('./connector-new.ts')).newConnector(dir));
  connector
    .command('keygen')
    .description('make an author key, sealed with a passphrase')
    .requiredOption('--out <key>', 'a new file')
    .action(async ({ out }: { out: string }) => (await import('./connector-author.ts')).keygen(out));
  connector
    .command('sign')
    .description('add the hash, the author key and a signature to manifest.toml')
    .argument('<dir>')
    .requiredOption('--key <key>', 'the file from keygen')
    .action(async (dir: string, { key }: { key: string }) =>
      (await import('./connector-author.ts')).sign(dir, key),
    );
  connector
    .command('check')
    .description('run every install check, with no host')
    .argument('<dir>')
    .action(async (dir: string) => (await import('./connector-check.ts')).check(dir));
  connector
    .command('test')
    .description('run one action in the sandbox, with no host and no outside effect')
    .argument('<dir>')
    .argument('<action>')
    .option('--input <json>', 'its input', '{}')
    .option('--answers <file>', 'JSON, with an answer for each host call')
    .action(async (dir: string, action: string, options: { input: string; answers?: string }) =>
      (await import('./connector-check.ts')).test(folder(), dir, action, options),
    );
  connector
    .command('install')
    .description(
      'ask to install or update it; any keys that it needs are read from the terminal or standard input',
    )
    .argument('<dir>')
    .option('--keep-keys', 'for an update, keep the saved keys', false)
    .action(async (dir: string, { keepKeys }: { keepKeys: boolean }) =>
      (await import('./connector-install.ts')).install(folder(), dir, keepKeys),
    );

  program
    .command('bot')
    .description('chains of connector steps')
    .command('add')
    .description('ask to add or replace the bot in a TOML file')
    .argument('<file>')
    .action(async (file: string) => (await import('./connector-install.ts')).addBot(folder(), file));
}
