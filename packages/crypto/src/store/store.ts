import { SaysoError } from '@sayso/protocol/errors';
import { BLOCK_CAPACITY } from '../block.ts';
import { Serial } from '../serial.ts';
import type { Access } from '../storage.ts';
import { CELLS_PER_EXTENT, COPIES, MissingNode, ROOT_CELL, type Cells } from './cells.ts';
import { decodeJson, jsonChange } from './json.ts';
import { newNode, type Node } from './node.ts';
import { joinRecords, partsOf, splitRecord, type StoredRecord } from './records.ts';
import { scan } from './scan.ts';
import { EVERY_KEY, newestOf, survey, type Survey } from './survey.ts';
import { byKey, Rewrite, walk, type Direction, type ItemChange, type KeyRange } from './tree.ts';
import { reseal, tidy } from './upkeep.ts';

/** Kept free so that deleting, which also writes, works in a full store. */
const RESERVED_CELLS = 32;
/** Lists the damaged cells, which are never written again. */
const SET_ASIDE_KEY = 'store/set-aside';

/** An absent value erases the record. */
export type Change = ItemChange;

export interface Query {
  readonly prefix: string;
  readonly direction?: Direction;
  /** Continue beyond this key. */
  readonly past?: string;
  readonly limit?: number;
}

export interface Health {
  /** Blocks that were damaged but had a whole twin. */
  readonly spoiledCopies: number;
  /** Blocks with no whole twin. While there are any, the store can be read but not written. */
  readonly lostBlocks: number;
  /** Lost blocks that the person chose to carry on without. */
  readonly setAsideBlocks: number;
}

interface Surveyed extends Survey {
  readonly used: Set<number>;
  readonly setAside: ReadonlySet<number>;
}

/** One vault's records: an ordered map whose commits are atomic, durable and erase what they replace. */
export class Store {
  readonly #writes = new Serial();
  /** Forgotten after any failed write, so that the next one starts from what is really on the disk. */
  #surveyed: Surveyed | undefined;
  #root: Node | undefined;
  #spoiledCopies = 0;
  #closed = false;
  #revision = 0;

  constructor(
    private readonly cells: Cells,
    private readonly access: Access,
  ) {}

  static async format(cells: Cells): Promise<void> {
    const root = newNode('branch', 1, []);
    for (const copy of COPIES) await cells.write(ROOT_CELL, copy, root);
    await cells.file.flush();
  }

  /** Rises whenever either file may have been written. */
  get revision(): number {
    return this.#revision;
  }

  /** Reads two blocks, however much is stored, unless both are damaged. */
  async load(): Promise<void> {
    this.#root = newestOf(await Promise.all(COPIES.map((copy) => this.cells.readCopy(ROOT_CELL, copy))));
    if (!this.#root) await this.health();
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    return (await this.#read(partsOf(key), 'ascending', 1))[0]?.value;
  }

  list({ prefix, direction = 'ascending', past, limit = Infinity }: Query): Promise<StoredRecord[]> {
    const range = { from: prefix, to: prefix + EVERY_KEY.to };
    if (past !== undefined && direction === 'ascending') range.from = partsOf(past).to;
    if (past !== undefined && direction === 'descending') range.to = partsOf(past).from;
    return this.#read(range, direction, limit);
  }

  /** Resolves once the changes are flushed and what they replaced is overwritten. */
  commit(changes: readonly Change[]): Promise<void> {
    return this.#write(async (surveyed) => {
      refuseIfLost(surveyed);
      await this.#commit(surveyed, changes);
    });
  }

  /** How many bytes fit before the file must grow. */
  async capacity(): Promise<number> {
    return Math.max(await this.cells.count(), CELLS_PER_EXTENT) * BLOCK_CAPACITY;
  }

  /** Checks every block, once, and mends what has a whole twin. */
  health(): Promise<Health> {
    return this.#exclusive(async () => {
      const { lost, setAside } = this.#surveyed ?? (await this.#survey());
      return { spoiledCopies: this.#spoiledCopies, lostBlocks: lost.length, setAsideBlocks: setAside.size };
    });
  }

  /** Makes a damaged store writable again with what is whole. The damaged blocks stay as they are. */
  acceptLoss(): Promise<void> {
    return this.#write(async (surveyed) => {
      if (surveyed.lost.length === 0) return;
      const cells = [...new Set([...surveyed.setAside, ...surveyed.lost])].filter(
        (cell) => cell !== ROOT_CELL,
      );
      await this.cells.growTo([...surveyed.used].reduce((a, b) => Math.max(a, b)) + RESERVED_CELLS);
      await this.#commit(surveyed, [jsonChange(SET_ASIDE_KEY, cells)]);
      await this.#survey();
      this.#spoiledCopies = 0;
    });
  }

  /** The first growth is the person's choice, since the file's size can be seen. Later ones are automatic. */
  allowGrowth(): Promise<void> {
    return this.#write(async (surveyed) => {
      refuseIfLost(surveyed);
      await this.cells.growTo(2 * CELLS_PER_EXTENT);
    });
  }

  /**
   * Lets `replaceKeys` change the cells' keys, then seals everything under the new one. Nothing else is
   * written in between.
   */
  reseal(replaceKeys: () => Promise<void>): Promise<void> {
    return this.#write(async () => {
      const surveyed = await this.#survey();
      refuseIfLost(surveyed);
      await replaceKeys();
      await reseal(this.cells, surveyed.live);
    });
  }

  /** Lends the files to the caller: this store writes nothing until the function that it resolves with is called. */
  pause(access: Access): Promise<() => void> {
    return new Promise((paused, failed) => {
      this.#exclusive(() => {
        if (access === 'write') this.#revision++;
        return new Promise<void>(paused);
      }).catch(failed);
    });
  }

  /** Finishes the writes already asked for, and refuses everything after. */
  close(): Promise<void> {
    return this.#writes.run(() => {
      this.#closed = true;
      this.cells.forget();
      this.#root = this.#surveyed = undefined;
      return Promise.resolve();
    });
  }

  async #read(range: KeyRange, direction: Direction, limit: number): Promise<StoredRecord[]> {
    const attempt = (): Promise<StoredRecord[]> =>
      joinRecords(walk(this.cells, this.#currentRoot(), range, direction), direction, limit);
    // Reads take no turn, so a commit may erase a node from under one. Only a miss in turn is damage.
    return attempt().catch(() => this.#exclusive(() => this.#afterDamage(attempt)));
  }

  #write(job: (surveyed: Surveyed) => Promise<void>): Promise<void> {
    if (this.access === 'read') throw new TypeError('This store was opened for reading.');
    return this.#exclusive(() => {
      this.#revision++;
      return this.#afterDamage(async () => job(this.#surveyed ?? (await this.#survey())));
    });
  }

  #exclusive<T>(job: () => Promise<T>): Promise<T> {
    return this.#writes.run(() => (this.#closed ? Promise.reject(new SaysoError('locked')) : job()));
  }

  /** Runs `job`, and once more after a fresh survey if it met damage that the last one had not. */
  async #afterDamage<T>(job: () => Promise<T>): Promise<T> {
    try {
      return await job();
    } catch (error) {
      if (!(error instanceof MissingNode)) throw error;
      await this.#survey();
      return job();
    }
  }

  #currentRoot(): Node {
    if (!this.#root) throw new SaysoError('locked');
    return this.#root;
  }

  async #survey(): Promise<Surveyed> {
    this.#surveyed = undefined;
    this.cells.forget();
    const seen = await scan(this.cells);
    const found = survey(seen);
    this.#root = found.root;
    this.#spoiledCopies += found.badCopies.filter(({ isDamage }) => isDamage).length;

    const [record] = await joinRecords(
      walk(this.cells, found.root, partsOf(SET_ASIDE_KEY), 'ascending'),
      'ascending',
      1,
    );
    const live = new Set(found.live.map(({ cell }) => cell));
    const listed = (decodeJson(record?.value) ?? []) as number[];
    const setAside = new Set(listed.filter((cell) => !live.has(cell)));
    const isWhole = found.lost.length === 0;
    if (isWhole && this.access === 'write') await tidy(this.cells, seen, found, setAside);
    const used = new Set([...live, ...setAside, ...found.lost, ...(isWhole ? [] : found.strays)]);
    return (this.#surveyed = { ...found, used, setAside });
  }

  async #commit(surveyed: Surveyed, changes: readonly Change[]): Promise<void> {
    const { cells } = this;
    const old = this.#currentRoot();
    const rewrite = new Rewrite(cells, surveyed.used, old.generation + 1);
    const root = await rewrite.root(old, await this.#itemChanges(old, changes));
    const reserve = changes.some(({ value }) => value) ? RESERVED_CELLS : 0;
    await this.#makeRoom(surveyed.used.size + rewrite.written.size + reserve);

    this.#surveyed = undefined;
    for (const [cell, node] of rewrite.written)
      for (const copy of COPIES) await cells.write(cell, copy, node);
    await cells.file.flush();
    // The commit happens here: before this flush the old tree is whole, and after it the new one is.
    await cells.write(ROOT_CELL, 0, root);
    await cells.file.flush();
    this.#root = root;
    await cells.write(ROOT_CELL, 1, root);
    await cells.erase(rewrite.freed);
    await cells.file.flush();

    for (const cell of rewrite.freed) surveyed.used.delete(cell);
    for (const cell of rewrite.written.keys()) surveyed.used.add(cell);
    this.#surveyed = surveyed;
  }

  /** Each record's old parts go, and its new parts come. The last change to a key wins. */
  async #itemChanges(root: Node, changes: readonly Change[]): Promise<ItemChange[]> {
    const items = new Map<string, ItemChange>();
    for (const [key, value] of new Map(changes.map((change) => [change.key, change.value]))) {
      for await (const parts of walk(this.cells, root, partsOf(key), 'ascending')) {
        for (const part of parts) items.set(part.key, { key: part.key });
      }
      for (const part of value ? splitRecord({ key, value }) : []) items.set(part.key, part);
    }
    return [...items.values()].sort(byKey);
  }

  async #makeRoom(wanted: number): Promise<void> {
    const count = await this.cells.count();
    if (wanted <= count) return;
    if (count <= CELLS_PER_EXTENT) {
      throw new SaysoError(
        'needs_room',
        'The store is full, and grows only when you agree. Nothing was lost.',
      );
    }
    await this.cells.growTo(Math.max(wanted, count * 1.5));
  }
}

function refuseIfLost({ lost }: Survey): void {
  if (lost.length === 0) return;
  throw new SaysoError(
    'damaged',
    'Part of the store is damaged. What is whole can be read, and nothing is written until you choose to carry on.',
  );
}
