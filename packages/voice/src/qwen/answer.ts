import { ANSWER_BYTES_PER_SECOND, type QwenAnswer, type TurnNews } from '@sayso/protocol';
import { base64Bytes } from '../audio/pcm.ts';
import { plainText, type ServerEvent } from './events.ts';
import { fault, faultFrom } from './faults.ts';

/** Several times what fits in the longest turn, in either direction. */
export const MAX_TEXT_CHARACTERS = 8000;

/** Gathers the answer within its limits, and says what may be passed on. */
export class Answer {
  isOver = false;
  #text = '';
  /** The text of the items that are finished. */
  #earlierItems = '';
  #isCut = false;
  #audioRoom: number;

  constructor(maxSeconds: number) {
    this.#audioRoom = maxSeconds * ANSWER_BYTES_PER_SECOND;
  }

  result(): Omit<QwenAnswer, 'transcript'> {
    return { answer: plainText(this.#text).trim(), isCut: this.#isCut };
  }

  take(event: ServerEvent): TurnNews | undefined {
    if (this.isOver) return undefined;
    switch (event.type) {
      case 'response.audio.delta':
        return this.#takeAudio(event.delta);
      case 'response.audio_transcript.delta':
      case 'response.text.delta': {
        const before = this.#text.length;
        this.#setText(this.#text + event.delta);
        return { news: 'said', text: plainText(this.#text.slice(before)) };
      }
      case 'response.audio_transcript.done':
        if (event.transcript) this.#setText(`${this.#earlierItems}${event.transcript}\n`);
        this.#earlierItems = this.#text;
        return undefined;
      case 'response.done': {
        const { status, status_details, output } = event.response;
        if (status !== 'completed' && status !== 'incomplete')
          throw faultFrom(JSON.stringify(status_details ?? ''));
        const whole = (output ?? [])
          .flatMap(({ content }) => content ?? [])
          .map((part) => part.transcript ?? part.text ?? '');
        if (whole.join('')) this.#setText(whole.join('\n'));
        this.#isCut ||= status === 'incomplete';
        this.isOver = true;
        return undefined;
      }
      default:
        return undefined;
    }
  }

  #setText(text: string): void {
    this.#text = text.slice(0, MAX_TEXT_CHARACTERS);
    if (text.length > MAX_TEXT_CHARACTERS) this.isOver = this.#isCut = true;
  }

  /** The audio stays in base64, so the host neither decodes nor keeps it. */
  #takeAudio(pcm: string): TurnNews | undefined {
    const bytes = base64Bytes(pcm);
    if (bytes % 2 !== 0) throw fault('provider_broke');
    if ((this.#audioRoom -= bytes) >= 0) return bytes > 0 ? { news: 'audio', pcm } : undefined;
    this.isOver = this.#isCut = true;
    return undefined;
  }
}
