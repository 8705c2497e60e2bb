const SHORTEST_MS = 2000;
const MS_PER_CHARACTER = 70;

/** A passing message, shown for long enough to read. */
export class Toast {
  message = $state('');
  #timer: ReturnType<typeof setTimeout> | undefined;

  show(message: string): void {
    clearTimeout(this.#timer);
    this.message = message;
    this.#timer = setTimeout(() => (this.message = ''), SHORTEST_MS + message.length * MS_PER_CHARACTER);
  }
}
