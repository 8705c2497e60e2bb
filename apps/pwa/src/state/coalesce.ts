/** One load runs at a time, and runs again if it was asked for meanwhile. `load` handles its own failures. */
export function coalesced(load: () => Promise<unknown>): () => Promise<void> {
  let requests = 0;
  let loading: Promise<void> | undefined;
  async function loadUntilCurrent(): Promise<void> {
    for (let answered = 0; answered !== requests;) {
      answered = requests;
      await load();
    }
    loading = undefined;
  }
  return () => {
    requests++;
    return (loading ??= loadUntilCurrent());
  };
}
