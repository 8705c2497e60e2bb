import type { QwenEvent, SpeechServerSettings, StoredProvider } from '@sayso/protocol';
import type { Connection } from '../host/connection.ts';
import { coalesced } from './coalesce.ts';
import type { Editor } from './editor.svelte.ts';
import { QwenTurn } from './qwen-turn.svelte.ts';
import { isHosted } from '../host/kind.ts';
import type { PlaceTurn } from './place-turn.svelte.ts';

/** The provider, and this window's one turn with it. */
export class Qwen {
  provider = $state.raw<StoredProvider>();
  server = $state.raw<SpeechServerSettings>();
  turn = $state.raw<QwenTurn>();
  /** Off at every unlock: a voice in the room can be overheard. */
  isAloud = $state(false);

  readonly refresh = coalesced(async () => {
    this.provider = (await this.connection.call('qwen.settings', {}).catch(() => this)).provider;
    this.server = (await this.connection.call('speechServer.settings', {}).catch(() => this)).server;
  });

  constructor(private readonly connection: Connection) {
    if (isHosted) void this.refresh();
  }

  ask(composer: Editor, via: QwenTurn['via'], place?: PlaceTurn): void {
    this.dismiss();
    this.turn = new QwenTurn(this.connection, composer, via, () => this.isAloud, place);
  }

  setAloud(isAloud: boolean): void {
    this.isAloud = isAloud;
    this.turn?.followAloud();
  }

  onEvent(event: QwenEvent): void {
    if (event.turn === this.turn?.id) this.turn.onNews(event);
  }

  dismiss(): void {
    this.turn?.stop();
    this.turn = undefined;
  }
}
