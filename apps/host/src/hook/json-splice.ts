// Adds and removes one member of a JSON file. Not jsonc-parser's `modify`, which reformats the lines around a
// change and drops comments beside a removal, so that undoing would not give back the same bytes.
import type { Json } from '@sayso/protocol/json';
import { stripComments, type Node } from 'jsonc-parser';

const endOf = (node: Node): number => node.offset + node.length;
const cut = (text: string, from: number, to: number): string => text.slice(0, from) + text.slice(to);
const endOfTextBefore = (text: string, offset: number): number => text.slice(0, offset).trimEnd().length;

function depthOf({ parent }: Node): number {
  return parent ? depthOf(parent) + (parent.type === 'property' ? 0 : 1) : 0;
}

/** Adds a last item to an array, or with `key` a last property to an object, in the file's own style. */
export function append(text: string, container: Node, value: Json, key?: string): string {
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = (/\r\n?|\n/.exec(text)?.[0] ?? '\n') + unit.repeat(depthOf(container));
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const member = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', outer + unit);
  const close = endOf(container) - 1;
  const at = endOfTextBefore(text, close);
  const last = container.children?.at(-1);
  if (!last) return text.slice(0, at) + member + (at === close ? outer : '') + text.slice(at);
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${text.slice(at)}`;
}

/** Removes an array's item or an object's property, and its comma. */
export function remove(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const index = siblings.indexOf(member);
  const commaAfter = (node: Node): number =>
    endOf(node) + stripComments(text.slice(endOf(node)), ' ').indexOf(',');
  const start = endOfTextBefore(text, member.offset);
  const previous = siblings[index - 1];
  if (index < siblings.length - 1) {
    const comma = commaAfter(member);
    return cut(cut(text, comma, comma + 1), start, endOf(member));
  }
  if (previous) {
    const comma = commaAfter(previous);
    return cut(cut(text, start, endOf(member)), comma, comma + 1);
  }
  const after = text.slice(endOf(member));
  return text.slice(0, start) + (start - 1 === member.parent?.offset ? after.trimStart() : after);
}
