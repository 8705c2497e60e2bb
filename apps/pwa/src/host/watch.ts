import type { WatchEvent } from '@sayso/protocol';
import { isHosted } from './kind.ts';

/** Hears what the host tells every window, locked or not. */
export class Watch {
  #socket: WebSocket | undefined;

  constructor(private readonly onEvent: (event: WatchEvent) => void) {
    if (isHosted) return;
    new BroadcastChannel('watch').onmessage = ({ data }: MessageEvent<WatchEvent | 'yield'>) =>
      data === 'yield' || onEvent(data);
  }

  get isOpen(): boolean {
    return !isHosted || this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Opening counts as a change too, since one may have been missed. */
  open(): void {
    if (this.#socket || !isHosted) return;
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/watch`));
    let wasOpen = false;
    socket.onopen = () => {
      wasOpen = true;
      this.onEvent('changed');
    };
    socket.onmessage = ({ data }: MessageEvent<WatchEvent>) => this.onEvent(data);
    socket.onclose = () => {
      this.#socket = undefined;
      if (wasOpen) this.onEvent('changed');
    };
  }
}
