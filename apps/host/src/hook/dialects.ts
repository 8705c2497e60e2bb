export const AGENTS = ['claude', 'codex', 'gemini'] as const;
export type Agent = (typeof AGENTS)[number];

export interface Dialect {
  readonly name: string;
  readonly event: string;
  /** Tools that only read this computer's files. Every other tool is asked, known or not. */
  readonly localReads: readonly string[];
  readonly approval: string;
  readonly denial: (reason: string) => string;
}

function permission(permissionDecision: 'allow' | 'deny', permissionDecisionReason: string): string {
  return JSON.stringify({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
  });
}

export const DIALECTS: Record<Agent, Dialect> = {
  claude: {
    name: 'Claude Code',
    event: 'PreToolUse',
    localReads: ['Read', 'Glob', 'Grep', 'LS', 'NotebookRead'],
    approval: permission('allow', 'Approved.'),
    denial: (reason) => permission('deny', reason),
  },
  codex: {
    name: 'Codex',
    event: 'PreToolUse',
    // It reads through its shell.
    localReads: [],
    // It reports "allow", or any field that it does not know, as a failed hook.
    approval: '',
    denial: (reason) => permission('deny', reason),
  },
  gemini: {
    name: 'Gemini CLI',
    event: 'BeforeTool',
    localReads: [
      'read_file',
      'read_many_files',
      'list_directory',
      'glob',
      'grep_search',
      'search_file_content',
    ],
    approval: JSON.stringify({ decision: 'allow' }),
    denial: (reason) => JSON.stringify({ decision: 'deny', reason }),
  },
};
