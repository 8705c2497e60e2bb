import assert from 'node:assert/strict';
import type { Finished } from './sayso.ts';

export const SHELL = { claude: 'Bash', codex: 'Bash', gemini: 'run_shell_command' };

/** What that agent writes to a hook. */
export function callOf(agent: string, tool: string, input: object, rest: object = {}): string {
  const own =
    agent === 'gemini'
      ? { hook_event_name: 'BeforeTool', timestamp: '2027-01-02T10:00:00Z' }
      : { hook_event_name: 'PreToolUse', tool_use_id: 'call-1', permission_mode: 'default' };
  const common = { session_id: 's1', transcript_path: null, cwd: '/srv/site' };
  return JSON.stringify({ ...common, ...own, tool_name: tool, tool_input: input, ...rest });
}

/** Reads an answer as strictly as Codex does, for which one unknown field fails the hook. */
export function decisionIn(
  agent: string,
  { code, stdout, stderr }: Finished,
): { decision: string; reason?: string } {
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
  if (stdout === '') return { decision: 'none' };
  const said = JSON.parse(stdout) as { decision: string; hookSpecificOutput: Record<string, string> };
  if (agent === 'gemini') return said;
  const { permissionDecision = '', permissionDecisionReason } = said.hookSpecificOutput;
  assert.deepEqual(said, {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
  });
  return { decision: permissionDecision, reason: permissionDecisionReason };
}
