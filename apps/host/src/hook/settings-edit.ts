import { SaysoError } from '@sayso/protocol/errors';
import type { JsonObject } from '@sayso/protocol/json';
import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { append, remove } from './json-splice.ts';
import { isOurCommand } from './settings-entry.ts';

function treeOf(text: string): Node {
  const errors: ParseError[] = [];
  // A space keeps the offsets.
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors);
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
    throw new SaysoError(
      'bad_config',
      `line ${line} is not valid JSON (${printParseErrorCode(first.error)})`,
    );
  }
  if (root?.type !== 'object') throw new SaysoError('bad_config', 'it must hold a JSON object');
  return root;
}

function child(parent: Node | undefined, key: string, type: 'object' | 'array'): Node | undefined {
  const [property, repeat] = parent?.children?.filter((each) => each.children?.[0]?.value === key) ?? [];
  // The agent would read the last, and a person the first.
  if (repeat) throw new SaysoError('bad_config', `"${key}" appears twice`);
  const value = property?.children?.[1];
  if (value && value.type !== type) throw new SaysoError('bad_config', `"${key}" must be an ${type}`);
  return value;
}

function partsOf(text: string, event: string): { root: Node; hooks?: Node; groups?: Node; ours: Node[] } {
  const root = treeOf(text);
  const hooks = child(root, 'hooks', 'object');
  const groups = child(hooks, event, 'array');
  const ours = (groups?.children ?? [])
    .flatMap((group) => findNodeAtLocation(group, ['hooks'])?.children ?? [])
    .filter((handler) => isOurCommand(findNodeAtLocation(handler, ['command'])?.value));
  return { root, hooks, groups, ours };
}

/** The handler, or the largest part of the file that holds nothing else. */
function extentOf(node: Node): Node {
  const { parent } = node;
  if (!parent?.parent) return node;
  const isGroup = parent.type === 'object' && parent.parent.type === 'array';
  return isGroup || parent.type === 'property' || parent.children?.length === 1 ? extentOf(parent) : node;
}

function isSame(node: Node, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return node.value === value;
  return Object.entries(value).every(([key, each]) => {
    const found = findNodeAtLocation(node, [Array.isArray(value) ? Number(key) : key]);
    return found !== undefined && isSame(found, each);
  });
}

export function withoutHook(text: string, event: string): string {
  if (text.trim() === '') return text;
  const [handler] = partsOf(text, event).ours;
  return handler ? withoutHook(remove(text, extentOf(handler)), event) : text;
}

/** Replaces any earlier entry of ours, and changes no other byte. */
export function withHook(text: string, event: string, entry: JsonObject): string {
  if (text.trim() === '') return withHook('{}\n', event, entry);
  const { root, hooks, groups, ours } = partsOf(text, event);
  if (ours.length === 1 && groups?.children?.some((group) => isSame(group, entry))) return text;
  if (ours.length > 0) return withHook(withoutHook(text, event), event, entry);
  if (groups) return append(text, groups, entry);
  return hooks ? append(text, hooks, [entry], event) : append(text, root, { [event]: [entry] }, 'hooks');
}

/** The setting in this file, if any, that turns every hook off. */
export function offSwitchIn(text: string): string | undefined {
  const root = treeOf(text);
  if (findNodeAtLocation(root, ['disableAllHooks'])?.value === true) return 'disableAllHooks';
  return findNodeAtLocation(root, ['hooksConfig', 'enabled'])?.value === false
    ? 'hooksConfig.enabled'
    : undefined;
}
