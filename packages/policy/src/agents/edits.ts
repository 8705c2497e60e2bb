// Which of an agent's tool calls are plain file edits, and which of those a folder's lease covers.
import type { Deed, ToolCall } from '@sayso/protocol';

const ONE_FILE = new Set([
  'Write',
  'Edit',
  'MultiEdit',
  'NotebookEdit',
  'write_file',
  'replace',
  'write',
  'edit',
]);
const PATH_FIELDS = ['file_path', 'notebook_path', 'path'];
const PATCH_PATH = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)$/s;
const PATCH_MARK = /^\*\*\* (?:Begin Patch|End Patch|End of File)$/;

/** Dot-paths hold .git, each agent's settings, and much else that runs by itself. The rest instruct an agent. */
const OFF_LIMITS = /^(\.|(claude(\.local)?|agents(\.override)?|gemini)\.md[. ]*$|cordis\.patch\.yml)|~\d|:/i;

function pathsInPatch(patch: string): string[] {
  const lines = patch.split(/\r\n?|\n/).map((line) => line.replace(/^[\s\u0085]+/, '').trimEnd());
  const marks = lines.filter((line) => line.startsWith('***') && !PATCH_MARK.test(line));
  const isWhole = lines[0] === '*** Begin Patch' && lines.findLast(Boolean) === '*** End Patch';
  return isWhole ? marks.map((line) => PATCH_PATH.exec(line)?.[1] ?? '') : [];
}

/** The paths as the agent wrote them. Undefined unless editing them is all that the call does. */
export function pathsEditedBy({ tool, input }: ToolCall): string[] | undefined {
  if ('sandbox_permissions' in input) return undefined;
  const paths = ONE_FILE.has(tool)
    ? PATH_FIELDS.filter((name) => name in input).map((name) => input[name])
    : tool === 'apply_patch' && typeof input.command === 'string'
      ? pathsInPatch(input.command)
      : [];
  // Programs differ on what `~`, `@`, `%`, outer space, and `..` after a link, mean.
  const isPlain = (path: unknown): path is string =>
    typeof path === 'string' && path !== '' && !/^[~@\s]|\s$|[%\p{C}]|(^|[\\/])\.\.([\\/]|$)/u.test(path);
  return paths.length > 0 && paths.length <= 200 && paths.every(isPlain) ? paths : undefined;
}

/** Both `folder` and the deed's paths have had their links resolved. */
export function isUnderEditLease(deed: Deed, folder: string): boolean {
  const separator = folder.startsWith('/') ? '/' : '\\';
  const isCovered = (path: string): boolean =>
    path.startsWith(folder + separator) &&
    !path
      .slice(folder.length + 1)
      .split(/[\\/]/)
      .some((part) => OFF_LIMITS.test(part));
  return deed.kind === 'agent_tool' && deed.edits !== undefined && deed.edits.every(isCovered);
}
