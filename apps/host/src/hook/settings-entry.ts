// Where each agent keeps its hooks, and what ours looks like there.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { JsonObject } from '@sayso/protocol/json';
import { COMMAND, setting } from '../adapters/paths.ts';
import { UNAVAILABLE } from './arguments.ts';
import type { Agent } from './dialects.ts';

const DEADLINE_SECONDS = 125;
const AGENT_TIMEOUT_SECONDS = 150;
/** The wrapper's `$0`, by which the entry is found again after Node or Sayso has moved. */
const MARK = 'sayso-hook';
/** A crash or a missing program becomes exit 2 with text. Node's own text would name paths. */
const WRAPPER = `"$@" 2>/dev/null || { cat >/dev/null; echo "${UNAVAILABLE}" >&2; exit 2; }`;

const quoted = (word: string): string =>
  /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export function settingsPath(agent: Agent): string {
  const paths = {
    claude: join(setting('CLAUDE_CONFIG_DIR') ?? join(homedir(), '.claude'), 'settings.json'),
    codex: join(setting('CODEX_HOME') ?? join(homedir(), '.codex'), 'hooks.json'),
    gemini: join(setting('GEMINI_CLI_HOME') ?? homedir(), '.gemini', 'settings.json'),
  };
  return resolve(paths[agent]);
}

export function isOurCommand(command: unknown): boolean {
  return typeof command === 'string' && command.includes(`' ${MARK} `);
}

export function entryFor(agent: Agent, folder: string): JsonObject {
  const hook = [COMMAND, '--data', folder, 'hook', agent, '--deadline', String(DEADLINE_SECONDS)];
  // The agent may start it from the person's own shell, which need not be a POSIX one.
  const command = ['/bin/sh', '-c', WRAPPER, MARK, process.execPath, ...hook].map(quoted).join(' ');
  const extras: Record<Agent, JsonObject> = {
    claude: { timeout: AGENT_TIMEOUT_SECONDS, onFailure: 'block' },
    codex: { timeout: AGENT_TIMEOUT_SECONDS },
    gemini: { timeout: AGENT_TIMEOUT_SECONDS * 1000, name: 'sayso' },
  };
  return { matcher: '*', hooks: [{ type: 'command', command, ...extras[agent] }] };
}
