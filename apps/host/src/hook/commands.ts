import { Argument, type Command } from 'commander';
import { AGENTS, type Agent } from './dialects.ts';
import type { InstallOptions } from './install.ts';

/** `hook AGENT` itself never reaches the parser: the entry point answers it. */
export function addAgentCommands(program: Command, folder: () => string): void {
  program
    .command('hook')
    .description('ask before a coding agent’s tool call runs')
    .usage('claude|codex|gemini [--deadline <seconds>]\n       sayso hook install [options] <agent>')
    .addHelpText(
      'after',
      '\nReads the agent’s JSON on standard input, and denies unless it is approved before the deadline (default: 55).',
    )
    .command('install')
    .description('add the hook to the agent’s settings, after showing the change')
    .addArgument(new Argument('<agent>').choices(AGENTS))
    .option('--undo', 'take it out again', false)
    .option('--yes', 'do not ask', false)
    .action(async (agent: Agent, options: InstallOptions) =>
      (await import('./install.ts')).installHook(folder(), agent, options),
    );

  program
    .command('mcp')
    .description('offer the installed connectors’ actions to an MCP client, on standard input and output')
    .action(async () => (await import('../cli/mcp.ts')).serveMcp(folder()));
}
