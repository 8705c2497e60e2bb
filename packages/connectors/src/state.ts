import { readJson, jsonChange, Serial, type Store } from '@sayso/crypto';
import { SaysoError } from '@sayso/protocol/errors';

const MAX_STATE_BYTES = 64 * 1024;

export const stateKey = (connector: string): string => `connector/state/${connector}`;

export interface State {
  readonly values: readonly (readonly [key: string, value: string])[];
  /** Written by a run that held private data. It stays so until the connector is removed. */
  readonly isPrivate: boolean;
}

/** What each connector remembers between runs. None can name another's. */
export class States {
  readonly #turns = new Serial();

  constructor(private readonly store: Store) {}

  async read(connector: string): Promise<State> {
    return (
      (await readJson<State>(this.store, stateKey(connector))) ?? {
        values: [],
        isPrivate: false,
      }
    );
  }

  set(
    connector: string,
    key: string,
    value: string | null,
    isPrivate: boolean,
    signal: AbortSignal,
  ): Promise<void> {
    return this.#turns.run(async () => {
      const before = await this.read(connector);
      const values = [
        ...before.values.filter(([each]) => each !== key),
        ...(value === null ? [] : [[key, value]]),
      ];
      const change = jsonChange(stateKey(connector), { values, isPrivate: before.isPrivate || isPrivate });
      if (change.value.length > MAX_STATE_BYTES)
        throw new SaysoError('over_output', 'A connector can remember 64 KiB at most.');
      signal.throwIfAborted();
      await this.store.commit([change]);
    });
  }
}
