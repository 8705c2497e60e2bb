/** Quick enough to be deliberate, and slow enough for a screen reader's double taps. */
const BETWEEN_TAPS_MS = 700;

/** Returns a function that takes each tap's time, and says how many have come in a row. */
export function tapCounter(wanted: () => number): (at: number) => number {
  let count = 0;
  let last = -Infinity;
  return (at) => {
    count = at - last <= BETWEEN_TAPS_MS && count < wanted() ? count + 1 : 1;
    last = at;
    return count;
  };
}
