import { ROOT_CELL, type Cells } from './cells.ts';
import { linkItem, linkOf, newNode, pack, type Item, type Node } from './node.ts';

/** Keys from `from` up to, but not including, `to`. */
export interface KeyRange {
  readonly from: string;
  readonly to: string;
}

export type Direction = 'ascending' | 'descending';

/** An absent value removes the key. */
export interface ItemChange {
  readonly key: string;
  readonly value?: Uint8Array;
}

/** The items in `range`, a leaf's worth at a time. */
export async function* walk(
  cells: Cells,
  node: Node,
  range: KeyRange,
  direction: Direction,
): AsyncGenerator<Item[]> {
  // A child also covers the keys between its own first key and its neighbour's.
  const inRange = node.items.filter(({ key }, index) =>
    node.kind === 'leaf'
      ? key >= range.from && key < range.to
      : key < range.to && (node.items[index + 1]?.key ?? range.to) > range.from,
  );
  if (direction === 'descending') inRange.reverse();
  if (node.kind === 'leaf') yield inRange;
  else for (const child of inRange) yield* walk(cells, await cells.read(linkOf(child)), range, direction);
}

export function byKey(a: { key: string }, b: { key: string }): number {
  return a.key < b.key ? -1 : Number(a.key > b.key);
}

function merge(items: readonly Item[], changes: readonly ItemChange[]): Item[] {
  const changed = new Set(changes.map(({ key }) => key));
  const added = changes.flatMap(({ key, value }) => (value ? [{ key, value }] : []));
  return [...items.filter(({ key }) => !changed.has(key)), ...added].sort(byKey);
}

/** Works out, in memory, the nodes of the tree that follows a commit. The old tree is left whole. */
export class Rewrite {
  readonly written = new Map<number, Node>();
  readonly freed: number[] = [];
  #lastTaken = ROOT_CELL;

  constructor(
    private readonly cells: Cells,
    private readonly used: ReadonlySet<number>,
    private readonly generation: number,
  ) {}

  /** `changes` are in key order. */
  async root(root: Node, changes: readonly ItemChange[]): Promise<Node> {
    let links =
      root.items.length === 0
        ? this.#place('leaf', pack(merge([], changes)))
        : await this.#children(root.items, changes);
    for (let groups = pack(links); groups.length > 1; groups = pack(links))
      links = this.#place('branch', groups);
    return newNode('branch', this.generation, links);
  }

  async #children(links: readonly Item[], changes: readonly ItemChange[]): Promise<Item[]> {
    const shares = shareOut(links, changes);
    const result: Item[][] = [];
    let absorbed: Item | undefined;
    for (const [index, link] of links.entries()) {
      const share = shares[index];
      if (link === absorbed) continue;
      if (!share) {
        result.push([link]);
        continue;
      }
      const node = await this.#replace(link);
      const groups = pack(
        node.kind === 'leaf' ? merge(node.items, share) : await this.#children(node.items, share),
      );
      const next = links[index + 1];
      if (next && !shares[index + 1] && (await this.#absorb(groups.at(-1), node.kind, next))) absorbed = next;
      result.push(this.#place(node.kind, groups));
    }
    return result.flat();
  }

  /** Joining a neighbour that fits keeps nodes at least half full on average. */
  async #absorb(group: Item[] | undefined, kind: Node['kind'], neighbour: Item): Promise<boolean> {
    if (!group) return false;
    const link = linkOf(neighbour);
    const node = await this.cells.read(link);
    if (node.kind !== kind || pack([...group, ...node.items]).length > 1) return false;
    group.push(...node.items);
    this.freed.push(link.cell);
    return true;
  }

  #replace(item: Item): Promise<Node> {
    const link = linkOf(item);
    this.freed.push(link.cell);
    return this.cells.read(link);
  }

  #place(kind: Node['kind'], groups: readonly Item[][]): Item[] {
    return groups.map((items) => {
      do this.#lastTaken++;
      while (this.used.has(this.#lastTaken));
      const node = newNode(kind, this.generation, items);
      this.written.set(this.#lastTaken, node);
      return linkItem(items[0]?.key ?? '', { cell: this.#lastTaken, stamp: node.stamp });
    });
  }
}

/** The changes that fall to each link, by its index. */
function shareOut(links: readonly Item[], changes: readonly ItemChange[]): (ItemChange[] | undefined)[] {
  const shares: (ItemChange[] | undefined)[] = [];
  let index = 0;
  for (const change of changes) {
    for (let next = links[index + 1]; next && next.key <= change.key; next = links[index + 1]) index++;
    (shares[index] ??= []).push(change);
  }
  return shares;
}
