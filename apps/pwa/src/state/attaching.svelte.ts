import { hasCode } from '@sayso/protocol/errors';
import type { Connection } from '../host/connection.ts';
import { Explained, t } from '../locales/text.ts';
import type { Editor } from './editor.svelte.ts';
import { store } from './files.ts';
import { Task } from './task.svelte.ts';

/** Files on their way into a draft. Each joins it only once it is stored whole. */
export class Attaching {
  readonly task = new Task();
  progress = $state(0);
  #left: { editor: Editor; files: File[] } | undefined;
  #done: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly onProgress: () => void,
  ) {}

  get done(): Promise<unknown> {
    return this.#done;
  }

  get needsRoom(): boolean {
    return hasCode(this.task.error, 'needs_room');
  }

  add(editor: Editor, files: readonly File[]): void {
    if (this.task.isBusy) return;
    const left = (this.#left = { editor, files: [...files] });
    this.#done = this.task.run(async () => {
      editor.expect(files);
      for (const file of files) {
        if (editor.isFull) throw new Explained(t.files.tooMany);
        const id = await store(this.connection, file, (fraction) => {
          this.progress = fraction;
          this.onProgress();
        });
        editor.attach(id);
        left.files.shift();
        editor.expect(left.files);
      }
    });
  }

  /** Carries on after the person has made room. */
  resume(): void {
    if (this.needsRoom && this.#left) this.add(this.#left.editor, this.#left.files);
  }
}
