import { SaysoError } from '@sayso/protocol/errors';
import { COPIES, ROOT_CELL, type Copy } from './cells.ts';
import { linkItem, linkOf, newNode, type Link, type Node } from './node.ts';
import type { Scan, Sighting } from './scan.ts';
import { byKey, type KeyRange } from './tree.ts';

export const EVERY_KEY: KeyRange = { from: '', to: '\x7f' };

/** A copy of a live node that must be written again from its twin. */
export interface BadCopy extends Link {
  readonly copy: Copy;
  /** The second root copy, one commit behind, is the trace of an interrupted save and not damage. */
  readonly isDamage: boolean;
}

export interface Survey {
  /** After a loss, a root that exists only in memory and links every whole leaf. */
  readonly root: Node;
  readonly live: readonly Link[];
  readonly badCopies: readonly BadCopy[];
  /** Cells with no good copy. */
  readonly lost: readonly number[];
  /** Cells that open but belong to no tree: what an interrupted save left behind. */
  readonly strays: readonly number[];
}

export function newestOf(nodes: readonly (Node | undefined)[]): Node | undefined {
  return nodes.filter((node) => node !== undefined).sort((a, b) => b.generation - a.generation)[0];
}

/** Compares what the root says is live with what the scan saw. */
export function survey({ sightings }: Scan): Survey {
  const everything = [...sightings.values()].flat();
  const generation = newestOf(everything.map(({ node }) => node))?.generation ?? 0;
  const live: Link[] = [];
  const leaves: Sighting[] = [];
  const badCopies: BadCopy[] = [];
  const losses: { cell: number; range: KeyRange; since: number }[] = [];

  function visit(link: Link, range: KeyRange, parentGeneration = 0): void {
    const seen = sightings.get(link.cell) ?? [];
    const good = seen.find(({ node }) => node.stamp === link.stamp);
    if (!good) {
      losses.push({ cell: link.cell, range, since: parentGeneration });
      return;
    }
    live.push(link);
    for (const copy of COPIES) {
      const node = seen.find((sighting) => sighting.copy === copy)?.node;
      const oneBehind =
        link.cell === ROOT_CELL && copy === 1 && node?.generation === good.node.generation - 1;
      if (node?.stamp !== link.stamp) badCopies.push({ ...link, copy, isDamage: !oneBehind });
    }
    if (good.node.kind === 'leaf') {
      leaves.push(good);
      return;
    }
    good.node.items.forEach((item, index) => {
      const to = good.node.items[index + 1]?.key ?? range.to;
      visit(linkOf(item), { from: index === 0 ? range.from : item.key, to }, good.node.generation);
    });
  }

  const root = newestOf((sightings.get(ROOT_CELL) ?? []).map(({ node }) => node));
  // An interrupted commit is one ahead of its root. Anything further ahead means that the root was put back.
  if (root && generation <= root.generation + 1) visit({ cell: ROOT_CELL, stamp: root.stamp }, EVERY_KEY);
  else losses.push({ cell: ROOT_CELL, range: EVERY_KEY, since: 0 });

  const liveCells = new Set(live.map(({ cell }) => cell));
  const strays = [...sightings.keys()].filter((cell) => !liveCells.has(cell));
  if (root && losses.length === 0) return { root, live, badCopies, lost: [], strays };

  // An older node where a link expects another has been put back, and is not to be salvaged.
  const lostSince = new Map(losses.map(({ cell, since }) => [cell, since]));
  const orphans = everything.filter(
    ({ cell, node }) =>
      node.kind === 'leaf' && !liveCells.has(cell) && node.generation > (lostSince.get(cell) ?? 0),
  );
  const whole = [...leaves, ...losses.flatMap(({ range }) => adopt(orphans, range))];
  if (whole.length === 0 && !root) {
    throw new SaysoError(
      'damaged',
      'The passphrase is right, but the store file is damaged or belongs to another vault. It was left as it is. Restore both files from one copy.',
    );
  }
  const links = whole.map(({ cell, node }) => linkItem(spanOf(node).first, { cell, stamp: node.stamp }));
  return {
    root: newNode('branch', generation, links.sort(byKey)),
    live,
    badCopies,
    lost: losses.map(({ cell }) => cell),
    strays,
  };
}

function spanOf(leaf: Node): { first: string; last: string } {
  return { first: leaf.items[0]?.key ?? '', last: leaf.items.at(-1)?.key ?? '' };
}

/** The whole leaves that lay below a lost node. Where two overlap, the newer wins. */
function adopt(orphans: readonly Sighting[], range: KeyRange): Sighting[] {
  const candidates = orphans
    .map((sighting) => ({ sighting, key: spanOf(sighting.node).first, last: spanOf(sighting.node).last }))
    .filter(({ key, last }) => key >= range.from && last < range.to)
    .sort(byKey);
  const adopted: typeof candidates = [];
  for (const candidate of candidates) {
    const previous = adopted.at(-1);
    if (previous && previous.last >= candidate.key) {
      if (previous.sighting.node.generation >= candidate.sighting.node.generation) continue;
      adopted.pop();
    }
    adopted.push(candidate);
  }
  return adopted.map(({ sighting }) => sighting);
}
