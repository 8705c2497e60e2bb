import { createInterface } from 'node:readline';
import { SaysoError } from '@sayso/protocol/errors';
import { structuredPatch } from 'diff';
import { systemCodeOf } from '../adapters/disk-errors.ts';
import { DIALECTS, type Agent } from './dialects.ts';
import { offSwitchIn, withHook, withoutHook } from './settings-edit.ts';
import { entryFor, settingsPath } from './settings-entry.ts';
import { readSettings, replaceSettings } from './settings-file.ts';

export interface InstallOptions {
  readonly undo: boolean;
  readonly yes: boolean;
}

const GUARDRAIL =
  'A hook is a guardrail: any process that runs as you can switch it off. Only what Sayso holds is strictly gated.';

/** Changed lines only, since the rest of a settings file can hold keys. */
function changeBetween(before: string, after: string): string {
  return structuredPatch('', '', before, after, '', '', { context: 0 })
    .hunks.flatMap(({ newStart, lines }) => [`@@ line ${newStart}`, ...lines])
    .filter((line) => !line.startsWith('\\'))
    .join('\n');
}

async function isConfirmed(): Promise<boolean> {
  process.stderr.write('Make this change? [y/N] ');
  const reader = createInterface({ input: process.stdin });
  const line = await reader[Symbol.asyncIterator]().next();
  reader.close();
  process.stdin.destroy();
  return !line.done && /^y(es)?$/i.test(line.value.trim());
}

export async function installHook(
  folder: string,
  agent: Agent,
  { undo, yes }: InstallOptions,
): Promise<void> {
  // A wrapper in the wrong shell's syntax would fail, and the agent would then run every call.
  if (process.platform === 'win32' && !undo)
    throw new SaysoError('not_permitted', 'On Windows, add the hook by hand, as docs/hooks.md shows.');
  const { name, event } = DIALECTS[agent];
  const path = settingsPath(agent);
  const explain = (error: unknown): never => {
    const code = systemCodeOf(error);
    const cause = error instanceof SaysoError ? error.message : code && `the system refused (${code})`;
    if (!cause) throw error;
    throw new SaysoError('bad_config', `${path}: ${cause.replace(/\.$/, '')}. Nothing was changed.`);
  };
  const plan = async (): Promise<[before: string, after: string]> => {
    const text = await readSettings(path);
    return [text, undo ? withoutHook(text, event) : withHook(text, event, entryFor(agent, folder))];
  };

  const [before, after] = await plan().catch(explain);
  if (after === before) console.log(`The hook is ${undo ? 'not' : 'already'} in ${path}.`);
  else {
    console.log(`${path}\n${changeBetween(before, after)}\n`);
    if (!yes && !(await isConfirmed()))
      throw new SaysoError('cancelled', 'Nothing was changed. Answer y, or pass --yes.');
    await replaceSettings(path, before, after).catch(explain);
    console.log(`${undo ? 'Removed' : 'Installed'}. Restart ${name}.`);
  }
  if (undo) return;
  const offSwitch = offSwitchIn(after);
  if (offSwitch)
    console.log(`"${offSwitch}" in that file turns hooks off. Until it is removed, nothing is asked.`);
  if (agent === 'codex') console.log('Codex skips this hook until you trust it in /hooks.');
  console.log(`${GUARDRAIL}\nTo take it out: sayso hook install ${agent} --undo`);
}
