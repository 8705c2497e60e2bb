import { SECTOR_BYTES } from '../block.ts';
import { randomBytes } from '../random.ts';
import { COPIES, type Cells } from './cells.ts';
import type { Link } from './node.ts';
import type { Scan } from './scan.ts';
import type { Survey } from './survey.ts';

/** Puts right whatever can be put right with no loss. Never called while a loss awaits the person's decision. */
export async function tidy(
  cells: Cells,
  { blankSectors }: Scan,
  { live, badCopies, strays }: Survey,
  setAside: ReadonlySet<number>,
): Promise<void> {
  if (blankSectors.length + badCopies.length + strays.length === 0) return;
  // What the scan saw may not have reached the disk yet, and is about to be the only copy.
  await cells.file.flush();
  await cells.growTo(live.reduce((highest, { cell }) => Math.max(highest, cell), 0) + 1);
  for (const offset of blankSectors) await cells.file.write(offset, randomBytes(SECTOR_BYTES));
  for (const bad of badCopies) await cells.write(bad.cell, bad.copy, await cells.read(bad));
  await cells.file.flush();
  await cells.erase(strays.filter((cell) => !setAside.has(cell)));
  await cells.file.flush();
}

/** Seals every live node under the current key, in place. One copy of each is whole at every moment. */
export async function reseal(cells: Cells, live: readonly Link[]): Promise<void> {
  for (const copy of COPIES) {
    for (const link of live) await cells.write(link.cell, copy, await cells.read(link));
    await cells.file.flush();
  }
}
