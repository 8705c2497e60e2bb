import { BLOCK_BYTES, openBlock, sealBlock } from '../block.ts';
import type { Keys } from '../keyring.ts';
import type { Primitives } from '../primitives.ts';
import { randomBytes } from '../random.ts';
import type { StorageFile } from '../storage.ts';
import type { Region } from '../vault-file.ts';
import { decodeNode, encodeNode, type Link, type Node } from './node.ts';
import { EXTENT_BYTES } from '../sizes.ts';

/** An extent holds two copies of this many cells for each of the two regions. */
export const CELLS_PER_EXTENT = EXTENT_BYTES / BLOCK_BYTES / 4;
export const ROOT_CELL = 0;

export type Copy = 0 | 1;
export const COPIES = [0, 1] as const;

const RECENT_NODES = 64;
const GROWTH_PIECE_BYTES = 4 * 1024 * 1024;

/** One region's view of the store: numbered cells, each holding one node in two blocks 16 MiB apart. */
export class Cells {
  /** Oldest first. A commit reads the same few nodes that the one before it wrote. */
  readonly #recent = new Map<number, Node>();
  #count: number | undefined;

  constructor(
    readonly file: StorageFile,
    private readonly primitives: Primitives,
    private readonly region: Region,
    public keys: Keys,
  ) {}

  offsetOf(cell: number, copy: Copy): number {
    const extent = Math.floor(cell / CELLS_PER_EXTENT);
    const pair = copy * CELLS_PER_EXTENT + (cell % CELLS_PER_EXTENT);
    return extent * EXTENT_BYTES + (2 * pair + this.region) * BLOCK_BYTES;
  }

  /** A part extent, left by interrupted growth, does not count. */
  async count(): Promise<number> {
    return (this.#count ??= Math.floor((await this.file.size()) / EXTENT_BYTES) * CELLS_PER_EXTENT);
  }

  /** Drops all that is remembered of the file. */
  forget(): void {
    this.#recent.clear();
    this.#count = undefined;
  }

  open(offset: number, block: Uint8Array): Node | undefined {
    for (const key of this.keys) {
      const plaintext = openBlock(this.primitives, key, { file: 'store', offset }, block);
      if (plaintext) return decodeNode(plaintext);
    }
    return undefined;
  }

  async readCopy(cell: number, copy: Copy): Promise<Node | undefined> {
    const offset = this.offsetOf(cell, copy);
    return this.open(offset, await this.file.read(offset, BLOCK_BYTES));
  }

  /** Throws `MissingNode` when neither copy is the node that the link names. */
  async read({ cell, stamp }: Link): Promise<Node> {
    const recent = this.#recent.get(cell);
    if (recent?.stamp === stamp) return this.#remember(cell, recent);
    for (const copy of COPIES) {
      const node = await this.readCopy(cell, copy);
      if (node?.stamp === stamp) return this.#remember(cell, node);
    }
    throw new MissingNode();
  }

  write(cell: number, copy: Copy, node: Node): Promise<void> {
    this.#remember(cell, node);
    const offset = this.offsetOf(cell, copy);
    return this.file.write(
      offset,
      sealBlock(this.primitives, this.keys[0], { file: 'store', offset }, encodeNode(node)),
    );
  }

  async erase(cells: Iterable<number>): Promise<void> {
    for (const cell of cells) {
      this.#recent.delete(cell);
      for (const copy of COPIES) await this.file.write(this.offsetOf(cell, copy), randomBytes(BLOCK_BYTES));
    }
  }

  /** Appends random extents, for both regions at once, until there are at least `wanted` cells. */
  async growTo(wanted: number): Promise<void> {
    const before = await this.file.size();
    const after = Math.ceil(wanted / CELLS_PER_EXTENT) * EXTENT_BYTES;
    try {
      for (let at = before; at < after; at += GROWTH_PIECE_BYTES) {
        await this.file.write(at, randomBytes(Math.min(GROWTH_PIECE_BYTES, after - at)));
      }
      await this.file.flush();
    } catch (error) {
      await this.file.truncate(before);
      throw error;
    } finally {
      this.#count = undefined;
    }
  }

  #remember(cell: number, node: Node): Node {
    this.#recent.delete(cell);
    this.#recent.set(cell, node);
    const [oldest = cell] = this.#recent.keys();
    if (this.#recent.size > RECENT_NODES) this.#recent.delete(oldest);
    return node;
  }
}

export class MissingNode extends Error {}
