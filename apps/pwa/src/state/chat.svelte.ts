import { randomHex } from '@sayso/crypto/random';
import type { CallResult, ChatEvent, Replacement } from '@sayso/protocol';
import { MAX_ATTACHED_NOTES, MAX_SHARED_CHARACTERS } from '@sayso/protocol/limits';
import { hasCode, SaysoError } from '@sayso/protocol/errors';
import { SvelteSet } from 'svelte/reactivity';
import type { Connection } from '../host/connection.ts';
import { isHosted } from '../host/kind.ts';
import { explain, t } from '../locales/text.ts';
import { coalesced } from './coalesce.ts';
import { Editor } from './editor.svelte.ts';
import { errorFrom } from '@sayso/protocol/failure';

export type Line =
  | { readonly from: 'you'; readonly text: string; readonly notes: number }
  | { readonly from: 'model'; text: string }
  | { readonly from: 'app'; readonly text: string; readonly tool?: string };

interface Message {
  readonly chat: string;
  readonly text: string;
  readonly noteIds: string[];
}

function problemOf(error: unknown): string {
  if (hasCode(error, 'cancelled')) return '';
  const wait = hasCode(error, 'model_busy') && error.retryAfterSeconds;
  return wait ? `${explain(error)} ${t.assistant.retryAfter(wait)}` : explain(error);
}

/** This window's conversation with the model. None of it is stored. */
export class Chat {
  settings = $state.raw<CallResult<'assistant.settings'>>();
  lines = $state<Line[]>([]);
  /** What would be replaced in `message`, while the person looks it over. */
  review = $state.raw<{ message: Message; replacements: readonly Replacement[]; kept: SvelteSet<string> }>();
  isBusy = $state(false);
  hasEnded = $state(false);
  tokensLeft = $state<number>();
  problem = $state('');
  readonly editor = new Editor(() => (this.review = undefined));
  readonly attached = new SvelteSet<string>();
  #id = randomHex(12);
  #sending: Message | undefined;

  readonly refresh = coalesced(async () => {
    if (isHosted)
      this.settings = await this.connection.call('assistant.settings', {}).catch(() => this.settings);
  });

  constructor(private readonly connection: Connection) {}

  /** Sends at once, unless there are replacements to look over first. */
  async begin(): Promise<void> {
    const message = { chat: this.#id, text: this.editor.text, noteIds: [...this.attached] };
    if (message.text.trim() === '' && message.noteIds.length === 0) return;
    await this.#run(async () => {
      // The host closes a socket that sends more than it allows.
      if (message.text.length > MAX_SHARED_CHARACTERS || message.noteIds.length > MAX_ATTACHED_NOTES)
        throw new SaysoError('too_long_to_show');
      const { replacements } = await this.connection.call('chat.review', message);
      if (replacements.length > 0) this.review = { message, replacements, kept: new SvelteSet() };
      else await this.#send(message, []);
    });
  }

  async sendReviewed(): Promise<void> {
    const { review } = this;
    this.review = undefined;
    if (review) await this.#run(() => this.#send(review.message, [...review.kept]));
  }

  stop(): void {
    this.connection.call('chat.stop', { chat: this.#id }).catch(() => undefined);
  }

  /** What is typed and attached stays. */
  startAfresh(): void {
    this.connection.call('chat.end', { chat: this.#id }).catch(() => undefined);
    this.#id = randomHex(12);
    [this.lines, this.review, this.hasEnded, this.tokensLeft, this.problem] = [
      [],
      undefined,
      false,
      undefined,
      '',
    ];
  }

  onEvent(event: ChatEvent): void {
    if (event.chat !== this.#id) return;
    const last = this.lines.at(-1);
    switch (event.news) {
      case 'sent': {
        this.#showSent();
        return;
      }
      case 'said':
        if (last?.from === 'model') last.text += event.text;
        else this.lines.push({ from: 'model', text: event.text });
        return;
      case 'spent':
        this.tokensLeft = event.tokensLeft;
        return;
      case 'ended':
        if (last) this.hasEnded = true;
        else this.startAfresh();
        return;
      case 'tool': {
        const why = event.failure && event.state === 'failed' ? ` ${explain(errorFrom(event.failure))}` : '';
        this.lines.push({ from: 'app', tool: event.name, text: t.assistant.toolStates[event.state] + why });
        return;
      }
      default:
        this.lines.push({
          from: 'app',
          text: event.news === 'cut' ? t.assistant.cut : t.assistant.outOfRounds,
        });
    }
  }

  /** Until the model answers, the message stays in the box, so a refusal loses nothing. */
  #showSent(): void {
    if (!this.#sending) return;
    const { text, noteIds } = this.#sending;
    this.#sending = undefined;
    this.lines.push({ from: 'you', text, notes: noteIds.length });
    this.editor.remove({ text });
    for (const id of noteIds) this.attached.delete(id);
  }

  #send(message: Message, kept: string[]): Promise<void> {
    this.#sending = message;
    return this.connection.call('chat.send', { ...message, kept });
  }

  async #run(work: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    [this.isBusy, this.problem] = [true, ''];
    await work().catch((error: unknown) => (this.problem = problemOf(error)));
    this.isBusy = false;
  }
}
