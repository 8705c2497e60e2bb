import { hasCode } from '@sayso/protocol/errors';
import { UNDO_SECONDS } from '@sayso/protocol/limits';
import type { Notebook } from './notebook.ts';

/** The page's button goes first, so that it never offers what has been erased. */
const GRACE_MS = 2000;

/** Deleted notes that can still be had back. Each is erased when its time is up, or at the lock. */
export class Undo {
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();

  constructor(private readonly notebook: Notebook) {}

  has(id: string): boolean {
    return this.#timers.has(id);
  }

  /** Resolves with whether it can be undone. A full store has no room even to set a note aside. */
  async delete(id: string): Promise<boolean> {
    this.#stop(id);
    this.#timers.set(
      id,
      setTimeout(() => void this.#erase(id), UNDO_SECONDS * 1000 + GRACE_MS),
    );
    try {
      await this.notebook.trash(id);
      return true;
    } catch (error) {
      if (!hasCode(error, 'needs_room')) throw error;
      this.#stop(id);
      await this.notebook.erase(id);
      return false;
    }
  }

  async undelete(id: string): Promise<void> {
    await this.notebook.undelete(id);
    this.#stop(id);
  }

  async close(): Promise<void> {
    for (const id of [...this.#timers.keys()]) await this.#erase(id);
  }

  #stop(id: string): void {
    clearTimeout(this.#timers.get(id));
    this.#timers.delete(id);
  }

  /** If it fails, the next unlock does it. */
  async #erase(id: string): Promise<void> {
    this.#stop(id);
    await this.notebook.erase(id, 'trash').catch(() => undefined);
  }
}
