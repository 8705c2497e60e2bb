import { MAX_SHARED_CHARACTERS } from '@sayso/protocol/limits';
import { SaysoError } from '@sayso/protocol/errors';
import type { Connection } from '../host/connection.ts';
import { Editor } from './editor.svelte.ts';
import { Task } from './task.svelte.ts';

/** Words for one agent's session. They stay here until its composer has taken them. */
export class PlaceTurn {
  readonly editor = new Editor(() => undefined);
  readonly task = new Task();
  #captured: Promise<void> | undefined;

  constructor(
    private readonly connection: Connection,
    readonly id: string,
    private readonly onUsed: () => void,
  ) {}

  /** At consent. A failure comes up when the words are used. */
  capture(): void {
    this.#captured = this.connection.call('agents.capture', { place: this.id });
    this.#captured.catch(() => undefined);
  }

  /** With nothing captured, as for typed words or a second try, this press is itself the consent. */
  async use(): Promise<void> {
    const { text } = this.editor;
    if (text.trim() === '') return;
    await this.task.run(async () => {
      if (text.length > MAX_SHARED_CHARACTERS) throw new SaysoError('too_long_to_show');
      if (!this.#captured) this.capture();
      const captured = this.#captured;
      this.#captured = undefined;
      await captured;
      await this.connection.call('agents.insert', { place: this.id, text });
      this.editor.remove({ text });
      this.onUsed();
    });
  }
}
