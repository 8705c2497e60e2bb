import type { Json, JsonObject, Policy, ToolFacts } from '@sayso/protocol';
import type { Caller } from '../gate.ts';

export interface ToolUser extends Caller {
  /** Once it has held private data, it always has. */
  readonly flow: { isPrivate: boolean; readonly noteIds: string[] };
  onParked?(): void;
}

/** The connectors' actions, as a model or an agent may see and use them. */
export interface Toolbox {
  list(): Promise<ToolFacts[]>;
  /** Refuses a tool that `list` would not give now. */
  run(name: string, input: JsonObject, user: ToolUser): Promise<Json>;
}

function matches(globs: readonly string[], name: string, flags: string): boolean {
  // The schema leaves only word characters, dashes, ? and a few * in a glob.
  return globs.some((glob) =>
    new RegExp(`^${glob.replaceAll('?', '.').replaceAll('*', '.*')}$`, flags).test(name),
  );
}

/** Being offered skips nothing: each effect still goes to the gate, and a read-only tool is held to its claim. */
export function isOffered(
  { name, isReadOnly }: Pick<ToolFacts, 'name' | 'isReadOnly'>,
  { toolWrites, allowTools, denyTools }: Pick<Policy, 'toolWrites' | 'allowTools' | 'denyTools'>,
): boolean {
  // A slip of letter case must deny too much, never allow too much.
  if ([name, name.split('__')[0] ?? ''].some((each) => matches(denyTools, each, 'i'))) return false;
  return isReadOnly || toolWrites || matches(allowTools, name, '');
}
