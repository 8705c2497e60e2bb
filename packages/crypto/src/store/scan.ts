import { blankSectorsIn, BLOCK_BYTES } from '../block.ts';
import { CELLS_PER_EXTENT, COPIES, type Cells, type Copy } from './cells.ts';
import type { Node } from './node.ts';
import { EXTENT_BYTES } from '../sizes.ts';

const CELLS_PER_READ = 128;

/** A node as the scan remembers it: a leaf keeps its first and last keys, and none of its contents. */
export interface Sighting {
  readonly cell: number;
  readonly copy: Copy;
  readonly node: Node;
}

export interface Scan {
  /** Every block of this region that opens, by cell. */
  readonly sightings: ReadonlyMap<number, readonly Sighting[]>;
  /** Offsets of sectors that hold only zeros, as some file systems leave after losing power during growth. */
  readonly blankSectors: readonly number[];
}

const NOTHING = new Uint8Array();

function outline(node: Node): Node {
  if (node.kind === 'branch') return node;
  const ends = [node.items[0], node.items.at(-1)];
  return { ...node, items: ends.map((item) => ({ key: item?.key ?? '', value: NOTHING })) };
}

/** Reads the whole file once, trusting nothing about what should be where. */
export async function scan(cells: Cells): Promise<Scan> {
  const sightings = new Map<number, Sighting[]>();
  const blankSectors: number[][] = [];
  const cellCount = Math.ceil((await cells.file.size()) / EXTENT_BYTES) * CELLS_PER_EXTENT;
  for (let first = 0; first < cellCount; first += CELLS_PER_READ) {
    for (const copy of COPIES) {
      const firstOffset = cells.offsetOf(first, copy);
      const start = firstOffset - (firstOffset % (2 * BLOCK_BYTES));
      const bytes = await cells.file.read(start, CELLS_PER_READ * 2 * BLOCK_BYTES);
      blankSectors.push(blankSectorsIn(bytes, start));
      for (let cell = first; cell < first + CELLS_PER_READ; cell++) {
        const offset = cells.offsetOf(cell, copy);
        const node = cells.open(offset, bytes.subarray(offset - start, offset - start + BLOCK_BYTES));
        if (node) sightings.set(cell, [...(sightings.get(cell) ?? []), { cell, copy, node: outline(node) }]);
      }
    }
  }
  return { sightings, blankSectors: blankSectors.flat() };
}
